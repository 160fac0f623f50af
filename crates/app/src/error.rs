//! Why a use case fails, and what it has to tell on its way.

use vitalscope_message::{Error, Kind, Message, Size, messages};

messages! {
    /// Why a use case fails, where no crate below it is the cause.
    pub enum AppError {
        NoBankFile = "no-bank-file",
        ResultOfOtherQuiz { file: String } = "result-of-other-quiz",
        QuizOutOfDate = "quiz-out-of-date",
        QuizEmpty = "quiz-empty",
        NotAQuizResult { file: String, detail: String } = "not-a-quiz-result",
        DifferentBanks { a: String, b: String } = "different-banks",
        UnreadableChanges { run: String } = "unreadable-changes",
        NoSuchRun = "no-such-run",
        NoRunsOfBank = "no-runs-of-bank",
        NewerFormat { file: String, format: u32 } = "newer-format",
        UnknownBenchmark { file: String, benchmark: String } = "unknown-benchmark",
        RunOfOtherBank { file: String, right: String, given: String } = "run-of-other-bank",
        NothingMatches { bank: String } = "nothing-matches",
        JudgeFellShort { n: usize } = "judge-fell-short",
        JudgeCutOff = "judge-cut-off",
        JudgeNoVerdict = "judge-no-verdict",
        SomeUnanswered { n: usize, reason: String } = "some-unanswered",
        ReportAmongFiles { file: String } = "report-among-files",
        NoQuestions = "no-questions",
        NeedsQuestions = "needs-questions",
        WithheldCannotScore { bank: String } = "withheld-cannot-score",
        CannotWrite { file: String, detail: String } = "cannot-write",
        OtherKindOfFile { file: String } = "other-kind-of-file",
        AlreadyRunning { file: String } = "already-running",
        AlreadyJudging { file: String } = "already-judging",
        NotStored = "paid-result-not-stored",
        TooManyRepeats { most: u32 } = "too-many-repeats",
        RequestOverQueue { id: String, tokens: String } = "request-over-queue",
        BadSystemPrompt { file: String } = "bad-system-prompt",
        NotOurRows { file: String, line: usize } = "not-our-rows",
        CannotResume { file: String, reason: Message } = "cannot-resume",
        UnsafePath { path: String } = "unsafe-path",
        NotAPackIndex { file: String } = "not-a-pack-index",
        NoPack { folder: String } = "no-pack",
        ExplainNeedsFile { name: String } = "explain-needs-file",
        BadFilter { facets: String } = "bad-filter",
        NoBatchWithTools { benchmark: String } = "no-batch-with-tools",
        NotTheRawFile { file: String, detail: Message } = "not-the-raw-file",
        FolderNotEmpty { folder: String } = "folder-not-empty",
        TooManyPeople { most: u32, highest: u32 } = "too-many-people",
        EventsOfOnePerson = "events-of-one-person",
        MakerNotLoaded = "maker-not-loaded",
        EventsFileTooLarge { file: String, size: Size } = "events-file-too-large",
        EventsNotText { file: String } = "events-not-text",
        FileExists { file: String } = "file-exists",
        WouldOverwrite { file: String } = "would-overwrite",
        NoSuchFacet { facets: String } = "no-such-facet",
        RewardNeedsJudge { n: usize } = "reward-needs-judge",
        TooFewToSplit { people: usize } = "too-few-to-split",
        CohortTooLarge { file: String, size: Size } = "cohort-too-large",
    }
}

messages! {
    /// What a long job has to tell while it goes on.
    pub enum Notice {
        JudgedSoFar { done: usize, all: usize } = "judged-so-far",
        WaitingFor { model: String } = "waiting-for",
        AskedSoFar { done: usize, all: usize } = "asked-so-far",
        SomeCutOff { n: usize } = "some-cut-off",
        Repeats { n: u32 } = "plan-repeats",
        OneCallAtATime = "one-call-at-a-time",
        PromptSeemsCut = "prompt-seems-cut",
        LeftOnHub { reason: Message } = "left-on-hub",
        PackIsFull { n: usize, batches: String, flags: String } = "pack-is-full",
        NoBatchFits { n: usize, batches: String } = "no-batch-fits",
        PastHostLimits { files: usize, size: Size, largest: Size } = "past-host-limits",
    }
}

impl From<AppError> for Error {
    fn from(error: AppError) -> Self {
        let kind = match error {
            AppError::QuizOutOfDate => Kind::OutOfDate,
            AppError::NoSuchRun | AppError::NoRunsOfBank => Kind::Missing,
            AppError::MakerNotLoaded => Kind::Network,
            AppError::JudgeFellShort { .. }
            | AppError::JudgeCutOff
            | AppError::JudgeNoVerdict
            | AppError::SomeUnanswered { .. } => Kind::Server,
            _ => Kind::Input,
        };
        Self::new(kind, error)
    }
}
