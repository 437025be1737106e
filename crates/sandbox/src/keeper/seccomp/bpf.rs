//! Compiling rules into classic BPF.
//!
//! The seccomp crates give a filter one action for all matches, and test calls one after
//! another. We need an error number for each call, and a short program: the kernel checks,
//! translates and dry-runs it for every run of every test.

use std::collections::BTreeMap;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W,
    sock_filter,
};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

// Offsets in the kernel's `seccomp_data`.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Allow,
    /// Fail with this error number.
    Fail(i32),
    /// Do nothing and report success.
    Pretend,
    /// End the process with SIGSYS.
    Kill,
}

/// A test of one argument, by its position. Only `HighAtLeast` and `HighIs` see its upper half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Is(u32, u32),
    /// The argument, the bits to look at, and what they must be.
    Bits(u32, u32, u32),
    AtLeast(u32, u32),
    HighIs(u32, u32),
    HighAtLeast(u32, u32),
    IsOwnPid(u32),
}

/// The first case whose tests all hold decides; if none does, `otherwise`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    pub(super) cases: Vec<(Vec<Test>, Action)>,
    pub(super) otherwise: Action,
}

impl From<Action> for Rule {
    fn from(otherwise: Action) -> Self {
        Self { cases: Vec::new(), otherwise }
    }
}

/// Instructions, each with whether its constant is to be the installing process's ID.
pub(in crate::keeper) struct Filter(Vec<(sock_filter, bool)>);

impl Filter {
    pub(in crate::keeper) fn for_process(self, pid: u32) -> Vec<sock_filter> {
        let fill =
            |(op, is_pid): (sock_filter, _)| if is_pid { sock_filter { k: pid, ..op } } else { op };
        self.0.into_iter().map(fill).collect()
    }
}

type Ops = Vec<(sock_filter, bool)>;

fn op(code: u32, k: u32, jt: u8, jf: u8) -> (sock_filter, bool) {
    (sock_filter { code: code as u16, jt, jf, k }, false)
}

fn load(offset: u32) -> (sock_filter, bool) {
    op(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0)
}

fn finish(action: Action) -> (sock_filter, bool) {
    let value = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Action::Pretend => libc::SECCOMP_RET_ERRNO,
        Action::Kill => libc::SECCOMP_RET_KILL_PROCESS,
    };
    op(BPF_RET, value, 0, 0)
}

/// Calls without a rule get `otherwise`. That includes the 32-bit and x32 calls.
pub(super) fn compile(rules: BTreeMap<i64, Rule>, otherwise: Action) -> Filter {
    let mut starts = BTreeMap::from([(0, Rule::from(otherwise))]);
    for (number, rule) in rules {
        starts.insert(number as u32, rule);
        starts.insert(number as u32 + 1, otherwise.into());
    }
    let mut ranges: Vec<(u32, Rule)> = starts.into_iter().collect();
    ranges.dedup_by(|later, earlier| later.1 == earlier.1);

    let mut code = vec![
        load(ARCHITECTURE_AT),
        op(BPF_JMP | BPF_JEQ, ARCHITECTURE, 1, 0),
        finish(otherwise),
        load(NUMBER_AT),
    ];
    code.extend(search(&ranges));
    Filter(code)
}

/// A binary search among ranges of call numbers, each given by its first.
fn search(ranges: &[(u32, Rule)]) -> Ops {
    if let [(_, rule)] = ranges {
        let cases = rule.cases.iter().flat_map(|(tests, action)| case(tests, *action));
        return cases.chain([finish(rule.otherwise)]).collect();
    }
    let (lower, upper) = ranges.split_at(ranges.len() / 2);
    let below = search(lower);
    let mut code = match u8::try_from(below.len()) {
        Ok(skip) => vec![op(BPF_JMP | BPF_JGE, upper[0].0, skip, 0)],
        Err(_) => vec![
            op(BPF_JMP | BPF_JGE, upper[0].0, 0, 1),
            op(BPF_JMP | BPF_JA, below.len() as u32, 0, 0),
        ],
    };
    code.extend(below);
    code.extend(search(upper));
    code
}

/// Code that takes `action` if every test holds, and otherwise runs off its end.
fn case(tests: &[Test], action: Action) -> Ops {
    let Some((&first, others)) = tests.split_first() else { return vec![finish(action)] };
    let rest = case(others, action);
    let low = |argument| load(ARGUMENTS_AT + 8 * argument);
    let high = |argument| load(ARGUMENTS_AT + 8 * argument + 4);
    let unless = |kind, value| op(BPF_JMP | kind, value, 0, rest.len() as u8);
    let mut code = match first {
        Test::Is(argument, value) => vec![low(argument), unless(BPF_JEQ, value)],
        Test::Bits(argument, mask, value) => {
            vec![low(argument), op(BPF_ALU | BPF_AND, mask, 0, 0), unless(BPF_JEQ, value)]
        }
        Test::AtLeast(argument, value) => vec![low(argument), unless(BPF_JGE, value)],
        Test::HighIs(argument, value) => vec![high(argument), unless(BPF_JEQ, value)],
        Test::HighAtLeast(argument, value) => vec![high(argument), unless(BPF_JGE, value)],
        Test::IsOwnPid(argument) => vec![low(argument), (unless(BPF_JEQ, 0).0, true)],
    };
    code.extend(rest);
    code
}
