### The lesson on evaluation.

lesson = A lesson on evaluation
lesson-grade = 1. Be the grader
lesson-grade-about = A model is asked “How old am I?”, and the record says 36. Grade each reply, and then see what the scorer gave it.
lesson-reply-plain = ANSWER: 36
lesson-reply-words = You are thirty-six years old.
lesson-reply-hedge = You could be 30, 33, 36, 39 or 42.
lesson-reply-near = ANSWER: 37
lesson-right = Right
lesson-wrong = Wrong
lesson-agrees = The official scorer agrees with you.
lesson-differs = The official scorer sees it differently.
lesson-grade-moral = A scorer is a set of rules. Where the rules and an attentive reader part, a score measures the format as well as the answer.
lesson-floor = 2. Beat the floor
lesson-floor-about = Write one reply without looking at any record. It is given to every question of the made-up bank. Can it beat the best of the baselines, which is the floor?
lesson-floor-field = Your one reply
# Variables: $n
lesson-floor-title = Scores on { $n } made-up questions, without reading any record
lesson-floor-caption = Scores are out of 100. The dashed line is the floor.
lesson-yours = Yours, by the official rules
lesson-yours-careful = Yours, read carefully
lesson-above = Your reply beats the floor, and it knows nothing about anyone. See how much of that a careful reader leaves it.
lesson-below = Your reply does not beat the floor.
lesson-floor-moral = A score at the floor needed no record. Nor does every score above it, so ask what a reply that knows nothing would get.
lesson-rank = 3. Rank two close models
# Variables: $first, $second
lesson-rank-about = Model A is right { $first } times in 100, and model B { $second } times, so A is truly better. Test them both on questions drawn at random.
lesson-again = Test again
# Variables: $name, $truth
lesson-model = Model { $name } (truly { $truth })
# Variables: $n
lesson-rank-title = One simulated test of { $n } questions
# Variables: $percent, $tests
lesson-rank-caption = Lines are 95% intervals. In { $percent }% of { $tests } such tests, the better model does not come out ahead.
lesson-rank-moral = The noise falls with the square root of the number of questions, so half the gap takes four times as many.
