"""Facts about English words that structure and tags do not show. Verbs and nouns are lemmas."""

from __future__ import annotations


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def pairs(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(pair.split("+")) for pair in text.split())


# The verbs, adjectives and nouns that demand each preposition.
SELECTED = {
    "about": words("know learn talk think write complain worry information debate question doubt"),
    "after": words("name model"),
    "against": words("protect defend guard warn lean discriminate defense defence protection"),
    "as": words(
        "know serve describe regard classify identify refer interpret use act see view recognize "
        "recognise define list name select function work reclassify treat consider depict portray "
        "cite establish designate hire replace succeed rank induct emerge characterize same "
        "dismiss choose elect appoint present promote publish accept propose claim announce sign "
        "draft add have include offer take show keep"
    ),
    "at": words("look aim arrive stare laugh estimate value"),
    "between": words("distinguish range vary difference link relationship relation connection gap"),
    "for": words(
        "account know name wait search look ask call apply qualify pay vote responsible famous "
        "notable eligible allow provide stand mistake adapt prepare compete substitute need reason"
    ),
    "from": words(
        "come derive differ range know evolve descend prevent separate distinguish suffer result "
        "benefit date stem originate graduate retire resign remove different distinct vary protect "
        "exclude borrow emerge diverge arise isolate transfer recover receive obtain inherit"
    ),
    "in": words(
        "result participate believe engage involve specialize place put classify include live lie "
        "locate situate consist interested rich occur appear reside differ vary major enroll "
        "succeed invest increase decrease change interest role part"
    ),
    "into": words(
        "divide turn induct split translate evolve develop transform convert incorporate"
    ),
    "of": words("consist compose make accuse think die remind deprive capable full aware"),
    "on": words(
        "base depend rely focus feed prey concentrate insist place put center centre agree work "
        "comment dependent effect impact influence emphasis attack"
    ),
    "to": words(
        "belong refer lead relate assign give contribute add attribute compare similar equal close "
        "attach connect return move go come send lose change adapt limit restrict apply amount "
        "respond convert transfer elect name subject due access"
    ),
    "with": words(
        "associate compare deal share agree provide cover fill equip combine confuse replace imbue "
        "endow boundary border coincide credit sign synonymize interact merge consistent tie line "
        "charge fuse pair team talk meet mix contrast react problem relationship contract "
        "interview contact agreement present entrust supply furnish connect link reward"
    ),
}

# Nouns that are the middle of one preposition, with the word before them: "in terms of".
PREPOSITION_NOUNS = {
    "in": words(
        "terms connection addition front favor favour place charge response relation spite search "
        "honor honour support contrast comparison accordance case light lieu"
    ),
    "on": words("behalf top account par"),
    "with": words("regard respect reference"),
    "by": words("means way virtue"),
}

# Words that tie a phrase to what precedes it, or that take scope over their neighbours.
FOCUS_WORDS = words("only even just solely mainly mostly primarily largely exclusively especially")
BOUND_WORDS = words(
    "any ever anyone anything itself himself herself themselves respectively each other another "
    "same latter former such either too"
)
SECOND_PLACE_WORDS = words(
    "other others another also then later thus therefore so even possibly perhaps probably finally "
    "eventually subsequently again more further similar related associated etc etc. not sometimes "
    "occasionally especially particularly hence consequently instead too this that these those "
    "there second third same next last subsequent additional soon presumably maybe likely vice "
    "much many often corresponding resulting resultant accompanying consequent ensuing such ones"
)
LATER_WORDS = words("then later eventually subsequently finally soon since now still again")
EXAMPLES = frozenset(("including", "such as"))
CLAUSE_RESTRICTORS = FOCUS_WORDS | words("no not n't never none neither nor if unless whether")
NOUN_RESTRICTORS = words("few every each all any first last second third fourth fifth")
QUANTITY_WORDS = words("several many few some all most both only various numerous no other")

# Objects that make an idiom with their verb.
IDIOM_OBJECTS = {
    "take": words("place part advantage care turn effect hold charge control shape time"),
    "give": words("birth rise way"),
    "make": words("use way sense room"),
    "play": words("role part host"),
    "bear": words("resemblance"),
    "follow": words("suit"),
    "set": words("foot sail"),
    "pay": words("attention"),
    "keep": words("track pace"),
    "lose": words("sight track"),
    "shed": words("light"),
    "cast": words("doubt"),
}
STATIVE = words(
    "be have contain consist comprise belong resemble weigh measure include range date possess "
    "lack represent feature involve relate total own know mean cost span indicate suggest bear stem"
)
NO_PASSIVE = STATIVE - words("own know represent indicate suggest") | words(
    "become get remain suit fit equal last marry meet reach stand average number undergo want like "
    "spend leave enter join attend face turn exceed gain grow rank finish start go run rush"
)
NEVER_CLEFT = words("of than like as out up per including")
TAKE_PARTICIPLES = words("see keep spend trouble difficulty success time")
# Verbs whose subject and object are one thing, or a whole and its part.
PART_WHOLE = words("consist compose comprise constitute become remain nickname represent")
# Verbs whose object is the deed itself, so that what it does, the subject does.
LIGHT = words(
    "issue set suffer give sign implement make pass conduct catch throw score complete launch have"
)
# After a comma, these participles tell what the whole clause brought about, or may do so.
CONSEQUENCES = words("make allow suggest indicate imply result cause enable mark prompt lead")
RESULTS = words("give tie cut end leave put bring extend force set send keep reduce provide")
# What a fact can do, as well as a thing.
EFFECTS = (CONSEQUENCES | RESULTS) | words(
    "mean help prevent explain show prove support increase decrease improve create spark require "
    "limit please surprise anger affect contribute encourage permit raise change earn"
)
NOT_PARTICIPLES = words(
    "including following according regarding concerning depending respecting going dating "
    "excluding considering pending compared combined relating entering beginning starting"
)
# As reduced relatives, these report a past event even in a present-tense sentence.
PAST_EVENTS = words(
    "build write publish conduct discover found establish create describe name collect present "
    "develop invent bear kill recover excavate design introduce propose paint direct coin appoint "
    "bring unearth release leave obtain perform record sign take"
)

# Nouns whose "of" phrase names one whole, which cannot be split into its conjuncts.
COLLECTIVES = words(
    "mixture mix combination blend union merger total sum pair couple intersection junction "
    "confluence ratio comparison hybrid amalgam fusion meeting marriage alliance border boundary "
    "son daughter child consist compose mean average cross record conflation wedding"
)
MASS_NOUNS = words(
    "history art music science literature physics chemistry mathematics football water oil wood "
    "stone rock sand food grain coal steel glass wine furniture fish bone law poetry energy"
)
AMOUNTS = words("number lot total couple handful majority percent presence time")
INDEFINITES = words("anything something everything nothing anyone someone everyone whatever")
PARTITIVES = words("one many much all some most each several both any none few")
UNNAMED_AMOUNTS = words("kind sort lot percent % dozen hundred thousand million billion")
COMPASS = words("north south east west")
NAMED_BY_OF = words("province city town state county island genus village continent kingdom")
MEASURES = words("year month week day hour minute second foot inch pound ounce")
ATTRIBUTIVE_ONLY = words(
    "former single select extra main chief known late mere sole entire whole upper inner outer "
    "latter nightly daily"
)
PREDICATIVE_ADJECTIVES = words(
    "ancient old young new modern large small big little tiny huge giant long short tall heavy "
    "light thick thin wide narrow broad rare common primitive advanced famous foreign rich poor "
    "dark bright wild complete strong weak cheap expensive massive enormous juvenile extinct "
    "unknown unusual popular successful powerful"
)

# Modifiers whose scope over a coordination makes no difference that a lay reader would see.
SCOPELESS = FOCUS_WORDS | words(
    "combined other same own such also both various different certain respective not n't then thus "
    "well more most less first last next overall general particular specific additional further "
    "total likely variously particularly apparently"
)
# Adjectives of one slot contrast: "long necks and short tails".
ADJECTIVE_SLOTS = (
    words(
        "long short large small big little tiny huge giant massive tall low high thick thin wide "
        "narrow broad deep shallow heavy light slender robust enormous great major minor"
    ),
    words("red green blue yellow black white brown grey gray pink orange purple dark bright"),
    words("old young new ancient modern early late former current retired recent extinct living"),
    words(
        "northern southern eastern western central upper lower inner outer left right front hind"
    ),
    words("offensive defensive rush receive pass rushing receiving passing"),
)
FIXED_PAIRS = pairs(
    "track+field black+white research+development flora+fauna rock+roll trial+error law+order "
    "supply+demand bed+breakfast art+science man+woman+child pro+con up+down back+forth"
)
# Nouns that stand for, or are part of, the noun after their "of".
TRANSPARENT_NOUNS = words(
    "genus species kind type form sort group member one number variety series part portion family "
    "clade order suborder infraorder superfamily subfamily class lineage set pair rest majority "
    "total lot half end top back front side base tip middle beginning edge city state town island "
    "country region area range collection example instance amount piece couple percent branch "
    "version case subset section bottom center centre handful dozen hundred thousand million "
    "result use shape size mark record percentage increase presence tract degree level chain "
    "legion concentration name outbreak field worth array host"
)
# Verbs whose time and place are those of the verb that they govern.
ASPECTUAL = words(
    "begin start continue go come stop cease keep finish end manage fail try attempt tend use "
    "happen get have help serve become remain return make cause allow let force need"
)
# Verbs whose time is their own, and not that of what they report.
ANNOUNCING = words(
    "announce learn decide agree tell promise discover realize confirm declare predict vote order "
    "write admit apologize reveal deny recall"
)
# Verbs that are heard as asides, so that a fronted phrase still reaches past them.
HEDGES = words(
    "say suggest indicate think believe seem appear show know consider mean imply estimate suppose "
    "assume presume report claim argue note state find"
)
