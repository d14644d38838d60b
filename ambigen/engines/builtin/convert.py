"""UD trees as logical forms.

Basic UD hangs a modifier that precedes a coordination on the first conjunct, whatever its scope.
One tree therefore has several logical forms: see `Conversion.open_scopes`.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from ambigen.lf.graph import Edge, LogicalForm, Node
from ambigen.lf.units import ASIDE, find_units
from ambigen.ud import Tree, Word

_RELATIONS = {
    "obj": "Arg1",
    "iobj": "Arg2",
    "det": "Det",
    "det:predet": "Det",
    "nmod:poss": "GenOwn",
    "compound:prt": "Prt",
    "acl": "GenRel",
    "acl:relcl": "GenRel",
    "appos": "ApposRel",
}
_MODIFIERS = ("obl", "nmod", "advmod", "advcl", "amod", "nummod", "compound")
_SUBJECTS = ("nsubj", "csubj", "expl")
_OF_NOUNS = ("det", "amod", "nummod", "compound", "nmod", "acl", "appos", "case", "flat")
_CLAUSE_ADVERBS = {"not", "n't", "also", "now", "still", "probably", "often", "never", "therefore"}
_QUANTIFIERS = ("some", "all")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_SENSE = {"Role": "role", "Function": "function", "RoleProb": "confidence"}


def unit_heads(heads: Sequence[int], units: Sequence[Node]) -> tuple[int, ...]:
    """For each unit, the position of the unit that it depends on; 0 for the root."""
    owner = [0] * (len(heads) + 1)
    for unit in units:
        assert unit.extent and unit.position
        first, last = unit.extent
        owner[first : last + 1] = [unit.position] * (last - first + 1)
    found = []
    for unit in units:
        head = heads[(unit.position or 0) - 1]
        while head and owner[head] in (0, unit.position):
            head = heads[head - 1]
        found.append(owner[head])
    for place, (unit, following) in enumerate(zip(units, units[1:], strict=False)):
        are_names = all(each.tag.startswith("NNP") for each in (unit, following))
        if are_names and found[place] == (following.position or 0) < found[place + 1]:
            found[place] = found[place + 1]  # Brackets among stacked names are no question.
    for place, unit in enumerate(units[1:], 1):
        if unit.tag == ASIDE and found[place] and unit.position not in found:
            found[place] = units[place - 1].position or 0  # An aside stays with the word before it.
    return tuple(found)


class Conversion:
    """Converts one tree. Words are known by the position of their unit."""

    def __init__(self, tree: Tree, units: Sequence[Node]) -> None:
        self.tree = tree
        self.units = {unit.position or 0: unit for unit in units}
        self.below: dict[int, list[int]] = {position: [] for position in (0, *self.units)}
        heads = unit_heads([word.head for word in tree], units)
        self.deprel = {}
        for position, head in zip(self.units, heads, strict=True):
            self.below[head].append(position)
            is_aside = self.units[position].tag == ASIDE
            self.deprel[position] = "appos" if is_aside else tree[position - 1].deprel
        self.base = {position: deprel.split(":")[0] for position, deprel in self.deprel.items()}

    def word(self, position: int) -> Word:
        return self.tree[position - 1]

    def has(self, position: int, *deprels: str) -> bool:
        return any(
            self.base[d] in deprels or self.deprel[d] in deprels for d in self.below[position]
        )

    def conjuncts(self, position: int) -> list[int]:
        return [d for d in self.below[position] if self.base[d] == "conj" and d > position]

    def is_shared(self, dependent: int, first: int) -> bool | None:
        """Whether later conjuncts share a dependent left of the first; None where either fits."""
        others, kind = self.conjuncts(first), self.base[dependent]

        def lack(*deprels: str) -> bool:
            return not any(self.has(other, *deprels) for other in others)

        tags = {self.word(other).xpos for other in others}
        if kind == "mark":
            if self.word(dependent).xpos == "TO":
                return lack("mark", *_SUBJECTS, "aux") and not tags & {*_FINITE}
            return lack("mark")
        if kind in _SUBJECTS:
            return lack(*_SUBJECTS)
        if kind == "aux":
            return (
                lack(kind, "cop", *_SUBJECTS)
                and not tags & {*_FINITE}
                or self.elides(dependent, first)
            )
        if kind == "cop":
            return lack("cop", "aux", *_SUBJECTS) and not tags & {*_FINITE}
        if kind == "case":
            return lack("case", "cop")
        if self.deprel[dependent] == "cc:preconj":
            return True
        if kind == "det" or self.deprel[dependent] == "nmod:poss":
            singular = self.word(dependent).lemma in ("a", "this", "that", "each", "another", "one")
            named = "NNP" in tags
            bare = lack("det", "nmod:poss", "case", "cop") and all(t.startswith("NN") for t in tags)
            bare &= not singular or lack("nummod")
            word = self.word(dependent)
            is_optional = word.lemma in _QUANTIFIERS or kind != "det" and word.upos != "PRON"
            if bare and is_optional and tags == {"NNS"}:
                return None  # A plural needs no determiner: "Iowa's players and coaches".
            return bare and not named and not (singular and tags & {"NNS", "NNPS"})
        is_title = self.deprel[dependent] == "nmod:desc" and self.word(dependent).xpos == "NN"
        if kind in ("amod", "compound", "nummod", "advmod") or is_title:
            bare = lack("det", "nmod:poss", "case", "mark", "aux", "cop", *_SUBJECTS)
            return None if bare else False
        return False

    def elides(self, auxiliary: int, first: int) -> bool:
        """Whether later conjuncts start at a lower auxiliary: "may fly and be seen"."""
        inner = [
            next((d for d in self.below[other] if self.base[d] in ("aux", "cop")), other)
            for other in self.conjuncts(first)
        ]
        finite = any(self.word(position).xpos in _FINITE for position in inner)
        return self.word(auxiliary).xpos in _FINITE and not finite

    def shared_from(self, first: int, wide: Collection[int]) -> int:
        """The position of the last dependent on the left that the conjuncts share, or 0."""
        left = [d for d in self.below[first] if d < first]
        return max((d for d in left if d in wide or self.is_shared(d, first)), default=0)

    def open_scopes(self) -> list[tuple[int, int]]:
        """Each modifier that may belong to a first conjunct or to all, with that conjunct."""
        return [
            (dependent, first)
            for first in self.units
            if self.conjuncts(first)
            for dependent in self.below[first]
            if self.shared_from(first, ()) < dependent < first
            and self.is_shared(dependent, first) is None
        ]

    def logical_form(self, wide: Collection[int] = ()) -> LogicalForm:
        """Build the graph, in which the open modifiers listed in `wide` cover all conjuncts."""
        return _Builder(self, wide).build()


class _Builder:
    def __init__(self, conversion: Conversion, wide: Collection[int]) -> None:
        self.ud, self.wide = conversion, wide
        self.id = {position: unit.id for position, unit in conversion.units.items()}
        self.nodes = {unit.id: unit for unit in conversion.units.values()}
        self.order = list(self.nodes)
        self.edges: list[Edge] = []

    def build(self) -> LogicalForm:
        for root in self.ud.below[0]:
            self.phrase(root)
        return LogicalForm(self.nodes, tuple(self.edges), tuple(self.order), self.ud.tree)

    def mark(self, node: str, **features: str) -> None:
        old = self.nodes[node]
        merged = {**old.features, **features}
        self.nodes[node] = Node(node, old.pred, old.tag, old.form, old.position, old.extent, merged)

    def edge_token(self, position: int, side: int) -> int:
        """The first (side 0) or last (side -1) token of a word's phrase."""
        while (below := self.ud.below[position]) and (below[side] < position) == (side == 0):
            position = below[side]
        return (self.ud.units[position].extent or (0, 0))[side]

    def is_comma(self, position: int) -> bool:
        return 0 < position <= len(self.ud.tree) and self.ud.word(position).form == ","

    def phrase(self, position: int, skip: int = 0) -> str:
        """Build a word's phrase, and return the node at its top."""
        ud = self.ud
        dependents = [d for d in ud.below[position] if d != skip]
        others = ud.conjuncts(position)
        if not others:
            return self.project(self.id[position], position, dependents)
        cut = ud.shared_from(position, self.wide)
        own = [d for d in dependents if cut < d < others[0]]
        top = self.coordinate(self.project(self.id[position], position, own), others)
        return self.project(top, position, [d for d in dependents if d not in (*own, *others)])

    def coordinate(self, first: str, others: Sequence[int]) -> str:
        """Join conjuncts; each conjunction heads all that came since the one before."""
        waiting: list[str] = []
        for other in others:
            joiner = next((d for d in self.ud.below[other] if self.ud.deprel[d] == "cc"), 0)
            waiting.append(self.phrase(other, skip=joiner))
            if joiner:
                conjunction = self.project(self.id[joiner], joiner, self.ud.below[joiner])
                self.nodes[conjunction] = replace(self.nodes[conjunction], tag="CC")
                if self.is_comma(self.edge_token(joiner, 0) - 1):
                    self.mark(conjunction, serial="comma")
            elif other == others[-1]:
                conjunction = f"l{other - 1}"
                self.nodes[conjunction] = Node(conjunction, ",", "CC", "")
                start = self.edge_token(other, 0)
                leftmost = next(
                    u.id for u in self.ud.units.values() if u.extent and u.extent[0] >= start
                )
                self.order.insert(self.order.index(leftmost), conjunction)
            else:
                continue
            self.edges.append(Edge(conjunction, "First", first))
            self.edges.extend(Edge(conjunction, "Next", conjunct) for conjunct in waiting)
            first, waiting = conjunction, []
        return first

    def project(self, core: str, position: int, dependents: Sequence[int]) -> str:
        """Attach dependents to a word or coordination, under the function words that head it."""
        if not dependents:
            return core
        ud = self.ud
        if copula := next((d for d in reversed(dependents) if ud.base[d] == "cop"), 0):
            inner = [d for d in dependents if self.is_of_predicate(d, position, copula)]
            self.edges.append(Edge(self.id[copula], "Arg1", self.project(core, position, inner)))
            outer = [d for d in dependents if d != copula and d not in inner]
            return self.project(self.phrase(copula), copula, outer)
        markers = [d for d in dependents if ud.base[d] in ("case", "mark")]
        auxiliaries = [d for d in dependents if ud.base[d] == "aux"]
        subject = next((d for d in dependents if ud.base[d] in _SUBJECTS), 0)
        objects = sum(ud.base[d] == "obj" for d in dependents)
        for d in dependents:
            if d not in (subject, *markers, *auxiliaries):
                outside = markers and d < markers[0] < position and ud.base[d] in _MODIFIERS
                self.attach(d, self.id[markers[0]] if outside else core, position, objects)
        top = self.support(core, auxiliaries, self.phrase(subject) if subject else None)
        for marker in sorted(markers, key=lambda d: abs(d - position)):
            misc = ud.word(marker).misc
            sense = {feature: misc[key] for key, feature in _SENSE.items() if key in misc}
            self.mark(self.id[marker], marker=ud.base[marker], **sense)
            self.edges.append(Edge(self.id[marker], "Arg1", top))
            top = self.phrase(marker)
        return top

    def is_of_predicate(self, dependent: int, predicate: int, copula: int) -> bool:
        ud, kind = self.ud, self.ud.base[dependent]
        if kind in _OF_NOUNS:
            return dependent > copula or predicate < copula
        if dependent < copula or kind not in ("advmod", "obl", "xcomp", "ccomp", "obj"):
            return False
        if kind == "advmod" and ud.word(dependent).lemma in _CLAUSE_ADVERBS:
            return False
        return ud.word(predicate).upos in ("ADJ", "ADV", "VERB")

    def attach(self, dependent: int, head: str, position: int, objects: int) -> None:
        ud, kind = self.ud, self.ud.base[dependent]
        if kind in ("xcomp", "ccomp", *_SUBJECTS):
            relation = "Arg2" if objects else "Arg1"
        else:
            default = "Mod" if kind in _MODIFIERS else "Dep"
            relation = _RELATIONS.get(ud.deprel[dependent], default)
        top = self.phrase(dependent)
        self.edges.append(Edge(head, relation, top))
        if relation in ("Mod", "GenRel", "ApposRel", "Dep") and self.is_set_off(
            dependent, position
        ):
            self.mark(top, setoff="comma")

    def is_set_off(self, dependent: int, head: int) -> bool:
        """Whether a comma stands between a phrase and the side of its head."""
        if dependent > head:
            return self.is_comma(self.edge_token(dependent, 0) - 1)
        prenominal = self.ud.base[dependent] in ("amod", "compound", "nummod")
        return not prenominal and self.is_comma(self.edge_token(dependent, -1) + 1)

    def support(self, verb: str, auxiliaries: list[int], subject: str | None) -> str:
        """Put auxiliaries over a verb, with the subject on the first."""
        top = verb
        for auxiliary in reversed(auxiliaries):
            node, word = self.id[auxiliary], self.ud.word(auxiliary)
            is_passive = word.deprel == "aux:pass"
            if pred := "PASS" if is_passive else {"have": "PERF", "be": "PROG"}.get(word.lemma):
                self.nodes[node] = replace(self.nodes[node], pred=pred)
            self.edges.append(Edge(node, "Arg1", top))
            if subject:
                self.edges.append(Edge(top, "Arg1" if is_passive else "Arg0", subject, shared=True))
            top = self.phrase(auxiliary)
        if subject:
            self.edges.append(Edge(top, "Arg0", subject))
        return top


def to_logical_form(tree: Tree) -> LogicalForm:
    """Convert a tree, giving every open modifier the narrow scope."""
    return Conversion(tree, find_units(tree)).logical_form()
