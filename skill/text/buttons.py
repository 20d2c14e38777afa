"""Button labels."""

from skill.text.catalogue import Phrase

ASSESS = Phrase("Test my level")
FROM_ZERO = Phrase("I'm starting from zero")
LEARN = Phrase("New lesson")
REVIEW = Phrase("Review")
CONVERSE = Phrase("Let's talk")
TRACK = Phrase("How am I doing?")
CONTINUE = Phrase("Continue")
GO = Phrase("Let's go")

HINT = Phrase("Hint")
SKIP = Phrase("Skip")
DONT_KNOW = Phrase("I don't know")
WAS_RIGHT = Phrase("I was right")
MINE_IS_RIGHT = Phrase("Mine is right too")
MINE_IS_WRONG = Phrase("I got it wrong")
JUDGE_MYSELF = Phrase("Show the answer")
NOT_NOW = Phrase("Not now")
END = Phrase("End")
GUIDED = Phrase("Go on without the model")

ANOTHER_ROUND = Phrase("Another round")
REVIEW_ANYWAY = Phrase("Practise anyway")
WORDS_ANYWAY = Phrase("Full lesson anyway")
GRAMMAR_ONLY = Phrase("Grammar only")
BACK_TO = Phrase("Back to {level}")
JUST_CHAT = Phrase("Just chat")
