### What a quiz ends in, and what an educator does with one.

# Variables: $n
up-to-questions =
    { $n ->
        [one] Up to { $n } question
       *[other] Up to { $n } questions
    }
up-to-about = A question that its record cannot answer is left out, which is known once the records are here.
count-questions = Download and count them
go-on = Go on
# Variables: $n
answered-so-far = You have answered { $n }.
start-again = Start again
saved-quizzes = Saved for offline use
for-teacher = For the teacher:
review = Review
your-answer-column = Your answer
not-answered = Not answered
to-mark = To mark
hand-in = Hand it in
your-name = Your name
save-result = Save my result
hand-in-about = The file holds your name and your answers. Give it to your teacher; nothing is sent from here.
worksheet = Worksheet
worksheet-about = The key starts on a page of its own.
name-line = Name:
answer-line = Answer:
answer-key = Key
class-results = Class results
class-about = Each student saves a result at the end of this quiz. Drop their files here: they stay in this tab.
choose-results = Choose result files
clear-class = Clear the class
# Variables: $n, $points, $all
class-summary =
    { $n ->
        [one] { $n } student, with a mean of { $points } out of { $all }.
       *[other] { $n } students, with a mean of { $points } out of { $all }.
    }
# Variables: $number
class-hardest = Fewest were right on question { $number }.
class-right = Right
# Variables: $n
class-unmarked = { $n } without a mark
commonest-wrong = Commonest wrong answer
beside-run = Beside a model's run
no-run = None
no-run-to-show = To see a model beside the class, score a run of this bank first.
students = Students
no-results-yet = No result has been given yet.
only-attempt = The only one
# Variables: $all
attempt-counts = 1 of { $all }: this one counts
# Variables: $nth, $all
attempt-left-out = { $nth } of { $all }: not counted
attempt-column = Attempt
remove-row = Remove
# Variables: $name
remove-student = Remove this attempt of { $name }
# Variables: $name
remove-student-confirm = Remove this attempt of { $name } from the results? Its file is not touched.
attempts-about = A student's first attempt counts, since it shows the answers. Files with one name, or from one attempt, are taken for one student's. Attempts without a date are in the order of their files.
clear-class-confirm = Remove every student's result from this page? Their files are not touched.
start-again-confirm = Delete your answers to this quiz, and start again?
quiz-renew = New quiz with these settings
gold-after-answer = Shown once it is answered
# Variables: $n
too-many-readings = The working uses { $n } readings, which are too many to list. They are on the site.
present-quiz = Present it
