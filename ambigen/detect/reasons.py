"""What the rules hold against a grammatical rival. `summary.json` counts by these.

The judge has a weight for each text, so a new wording needs a new training.
"""

COVERED = "another question covers the same phrase"
DEMANDED = "one head demands the phrase"
DOUBTFUL = "such tasks are often poor"
FRAGMENT = "the sentence is a fragment, or the parser is unsure of its frame"
IMPROBABLE = "the rival is too improbable"
NAME = "the rival splits or invents a name"
ONE_MEANING = "both trees mean the same"
PARALLEL = "the other conjunct has such a phrase of its own"
STRAINED = "no reader would see the rival"
UNSURE = "the parser is unsure where the phrase ends"
