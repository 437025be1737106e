//! What the crates have exported since 0.1.0, by name.
#![expect(unused_imports, reason = "it only has to compile")]

use rookery_course::{
    Assignment, Block, Cleaned, Decoder, Example, FileList, Lines, LooseTest, LooseTests, Order,
    OutsideWork, Unplaced, hash_of_words,
};
use rookery_judge::{
    Generation, Import, SimilarOptions, Similarity, similar, write_autograder, write_kit,
};
use rookery_report::json::{Brief, Changes, similar as _, term as _, write_results};
use rookery_report::term::{Term, csv, doubts, write_folder};
use rookery_report::text::{change_list, similar as _, similar_in_brief, term as _};
use rookery_report::{statement, write_junit, write_similar};
use rookery_results::gradebook::changes::{MarkChange, PenaltyChange, TestChange, TestSetChange};
use rookery_results::gradebook::lateness::{LateRule, days_late};
use rookery_results::gradebook::term::{Column, Entry, State, TermRow};
use rookery_results::gradebook::{Cell, Gradebook, Mark, Row, Score, Status};
use rookery_results::{
    CacheUsage, Cause, CauseKind, Change, Comment, Evidence, GroupScore, Handout, Homework,
    Identical, Judgement, Lateness, Lines as _, Locale, MeasureCache, MergeError, MutantCounts,
    Reason, ScoringPlan, Sheet, SimilarPair, SimilarWork, Site, SourceFile, Standing, Statement,
    StatementPage, SuspectTest, TestGroup, Work, is_unsafe_to_show, merge,
};
use rookery_sandbox::{Conversation, JobLimits, Listener, Side, Streams, converse};
use rookery_syntax::likeness::{
    Fingerprint, Given, Program, Score as _, SharedWords, Span, passages, rank, shared_words,
};
use rookery_syntax::{
    Dialect, File, Grammar, Mutation, MutationKind, Use, first_forbidden, mutations,
};
