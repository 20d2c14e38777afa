"""Placement, lessons, reviews, conversations and drills."""

from skill.text.catalogue import Phrase, Plural

TEST_INTRO = Phrase(
    "Let's find your level: 10–15 questions that adapt to you. "
    "If you don't know one, say so instead of guessing. Corrections come at the end."
)
TEST_QUESTION = Phrase("Question {number}")
TEST_RESULT = Phrase("Your level: *{level}*. You got {right} of {answers}; the test is meant to find your limit.")
TEST_CREDITED = Phrase("I've credited the grammar below {level}, apart from anything you missed.")
TEST_NEXT = Phrase("Next in grammar: {concept}.")
TEST_MISSES = Phrase("*What you missed*")
TEST_YOU_WROTE = Phrase("(you: {answer})")
NO_TEST = Phrase("This course has no placement test. Tell me your level instead, like “set my level to A2”.")

LESSON = Phrase("📖 *Lesson: {title}*")
WARM_UP = Phrase("Warm-up")
REFRESHER = Phrase("Before you go, a quick refresher")
NEW_WORDS = Plural("*A new word*", "*New words*")
REPAIR = Phrase("This one has been tripping you up, so it comes before new grammar.")
FROM_MEMORY = Phrase("Now the new words from memory")
MINI_DIALOGUE = Phrase("A short dialogue to finish")
TRICKY_WORDS = Phrase("Before you go: words that keep slipping")
LESSON_DONE = Phrase("🎉 *Lesson done*: {right} of {answers} right.")
LESSON_WORDS = Plural("{n} new word, back for review tomorrow.", "{n} new words, back for review tomorrow.")
SOLID = Phrase("🏅 One step up the grammar ladder: {concept} is solid.")
ENOUGH_WORDS = Phrase("You've met {met} of today's {limit} new words, so a full lesson would go past your limit.")
COURSE_OVER = Phrase(
    "You've come to the end of the bundled course for your level. "
    "With a language model connected, I write new lessons. Reviews and dialogues carry on either way."
)
WORDS_OVER = Phrase("The bundled course has no more words at your level, so this lesson is grammar only.")
PAST_THE_END = Phrase(
    "You've come to the end of the bundled course's words for your level. "
    "From here we go on with the commonest ones that you lack, with reading, and with talk."
)
COMMON_WORDS = Phrase("Common words")
LEVEL_FINISHED = Phrase("🎉 That was the last lesson of {finished}. From now on we work at {next}.")
TOPIC_MISSING = Phrase("I found no lesson on “{topic}”, and need a language model to write one. Would one of these do?")
TOPIC_KNOWN = Phrase("You've met every word I have on “{topic}”. A language model could write more.")
ALL_KNOWN = Phrase("The model only came up with words that you know already. Try naming a topic.")
LESSON_READY = Phrase("I can write you that lesson.")
MODEL_WRITTEN = Phrase("Written for you by the language model.")

REVIEW = Plural("🔁 *Review*: {n} word due.", "🔁 *Review*: {n} words due.")
REVIEW_CAPPED = Phrase("🔁 *Review*: {today} for today. The other {rest} can wait.")
REVIEW_EXTRA = Phrase("🔁 *Review*: no words are due, so here's some extra practice.")
REVIEW_NEW = Plural(
    "🔁 *Review*: nothing is due, and {n} word is new.", "🔁 *Review*: nothing is due, and {n} words are new."
)
REVIEW_DONE = Phrase("*Round done*: {right} of {answers} right.")
REVIEW_MISSED = Phrase("Back tomorrow: {words}")
REVIEW_LEFT = Plural("{n} more word is due today.", "{n} more words are due today.")
REVIEW_CLEAR = Phrase("Nothing more is due today.")
REVIEW_LIMIT = Phrase("That's today's limit of {limit} reviews. The other {rest} can wait.")
REVIEWS_PILE_UP = Phrase("They're piling up, though. A few days without new words would help, or a higher limit.")
NOTHING_DUE = Phrase("Nothing is due. Your next review is on {day}.")
NO_WORDS_YET = Phrase("There's nothing to review yet. A lesson will give you your first words.")

PICK_SCENE = Phrase("Pick a scene, or name your own, like “roleplay at the bank”.")
PICK_GUIDED = Phrase("Pick a scene. With no language model connected, I'll guide you through it line by line.")
SCENE_NEEDS_MODEL = Phrase(
    "I need a language model for free chat and for your own scenes. These I can guide you through:"
)
SCENE = Phrase("🎭 *{title}*")
CHAT = Phrase("💬 Let's chat. Say “stop” whenever you like.")
SCENE_READY = Phrase("Happy to talk about that.")
GUIDED_INSTEAD = Phrase("Here's the guided dialogue instead.")
SAYS = Phrase("🗣 {line}")
YOU_COULD_SAY = Phrase("You could say: {suggestion}")
TASK = Phrase("🎯 {task}")
USEFUL_PHRASES = Phrase("These may help:")
DEBRIEF = Plural("*Debrief*: you had a go, with {n} reply.", "*Debrief*: you kept it going for {n} replies.")
DEBRIEF_FAULTLESS = Phrase("I had nothing to correct.")
DEBRIEF_SOME_RIGHT = Plural("One was spot on.", "{n} were spot on.")
DEBRIEF_WORDS = Phrase("Words that you came up with yourself: {words}")
DEBRIEF_KEEP = Phrase("Worth keeping:")

DRILL_TRANSLATION = Phrase("⚡ *Quick drill*")
DRILL_CONVERSATION = Phrase("💬 *Got a minute?*")
DRILL_DONE = Phrase("That's all for now.")
STREAK = Plural("🔥 {n} day in a row.", "🔥 {n} days in a row.")
