"""Make a sentence of a relative clause whose pronoun is not its subject.

the game, which Ohio won -> Ohio won the game.
the cave, where it was found -> It was found in the cave.
the formation, whose strata are old -> The strata of the formation are old.
"""

from __future__ import annotations

from ambigen.lf import syntax
from ambigen.lf.graph import LogicalForm
from ambigen.rewrite import edits, mentions
from ambigen.rewrite.candidate import Declined, require


def fill(lf: LogicalForm, noun: str, other: str, clause: str) -> tuple[LogicalForm, str]:
    """Move the clause to the end, with the noun named in it; also return what carries the noun."""
    verb, subject, words = syntax.main_verb(lf, clause), lf.child(clause, "Arg0"), lf.phrase(clause)
    pronoun = next((n for n in words[:2] if lf[n].tag in ("WDT", "WP", "WP$", "WRB")), None)
    if pronoun is None or subject is None or syntax.conjuncts(lf, verb):
        raise Declined("the clause has no plain gap")
    word, holder = syntax.word(lf, pronoun), lf.parent(pronoun) or verb
    lf = lf.detach(clause).mark(clause, setoff=None).move(words)
    lf, named = mentions.mention(lf, noun, other, before=pronoun)
    mention = lf.phrase(named)
    if word == "whose":
        require(
            holder == subject and lf.phrase(holder)[-1] == holder, "the clause has no plain gap"
        )
        lf, the = edits.add_word(lf, "the", "DT", pronoun)
        lf = lf.attach(the, holder, "Det").move(mention, after=holder)
        return _under(lf.remove([pronoun]), "of", named, holder)
    if word == "where":
        require(syntax.entity(lf, noun) not in ("abstract", "event", "person"), "it is no place")
        return _under(lf.remove([pronoun]).move(mention), "in", named, verb)
    if holder == words[0] and lf.parent(holder) == verb and syntax.word(lf, holder) != "of":
        lf = lf.remove([pronoun]).attach(named, holder, "Arg1")
        return lf.move([holder, *mention]), holder
    is_object = holder == verb and lf.relation(pronoun) == "Arg1" and lf[verb].pred != "be"
    require(is_object and not lf.child(verb, "Arg2", "Prt"), "the clause has no plain gap")
    return lf.remove([pronoun]).move(mention, after=verb).attach(named, verb, "Arg1"), named


def _under(lf: LogicalForm, word: str, noun: str, head: str) -> tuple[LogicalForm, str]:
    lf, preposition = edits.add_word(lf, word, "IN", lf.phrase(noun)[0], marker="case")
    return lf.attach(noun, preposition, "Arg1").attach(preposition, head, "Mod"), preposition
