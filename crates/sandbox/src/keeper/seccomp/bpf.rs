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

use super::question::Question;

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
    /// Stand still until the keeper has answered.
    Ask(Question),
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
        Action::Ask(question) => libc::SECCOMP_RET_TRACE | question as u32,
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

#[cfg(test)]
mod tests {
    use super::*;

    const PID: u32 = 4321;
    const OTHERWISE: Action = Action::Fail(libc::ENOSYS);

    /// What the kernel would return for this call.
    fn interpret(code: &[sock_filter], architecture: u32, number: u32, args: [u64; 6]) -> u32 {
        let halves = args.into_iter().flat_map(|arg| [arg as u32, (arg >> 32) as u32]);
        let data: Vec<u32> = [number, architecture, 0, 0].into_iter().chain(halves).collect();
        let (mut at, mut register) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = code[at];
            let branch = |holds: bool| usize::from(if holds { jt } else { jf });
            at += 1;
            match u32::from(code) {
                BPF_RET => return k,
                code if code == BPF_LD | BPF_W | BPF_ABS => register = data[k as usize / 4],
                code if code == BPF_ALU | BPF_AND => register &= k,
                code if code == BPF_JMP | BPF_JA => at += k as usize,
                code if code == BPF_JMP | BPF_JEQ => at += branch(register == k),
                code if code == BPF_JMP | BPF_JGE => at += branch(register >= k),
                other => panic!("unknown instruction {other:#x}"),
            }
        }
    }

    fn compiled(rules: impl IntoIterator<Item = (i64, Rule)>) -> Vec<sock_filter> {
        compile(rules.into_iter().collect(), OTHERWISE).for_process(PID)
    }

    #[test]
    fn each_action_is_the_kernels_code_for_it() {
        let actions = [Action::Allow, Action::Fail(libc::EPERM), Action::Pretend, Action::Kill];
        let code = compiled((0..).zip(actions.map(Rule::from)));
        let returned = [0, 1, 2, 3, 4].map(|call| interpret(&code, ARCHITECTURE, call, [0; 6]));
        assert_eq!(returned, [0x7fff_0000, 0x5_0001, 0x5_0000, 0x8000_0000, 0x5_0026]);
    }

    #[test]
    fn calls_of_other_architectures_get_the_default() {
        let code = compiled([(1, Action::Allow.into())]);
        let (i386, x32) = (0x4000_0003, 0x4000_0000);
        assert_eq!(interpret(&code, i386, 1, [0; 6]), finish(OTHERWISE).0.k);
        assert_eq!(interpret(&code, ARCHITECTURE, x32 | 1, [0; 6]), finish(OTHERWISE).0.k);
    }

    #[test]
    fn every_call_finds_its_own_rule_past_the_reach_of_a_short_jump() {
        let action = |call: u32| match call % 3 {
            0 => OTHERWISE,
            _ => Action::Fail(100 + call as i32),
        };
        let listed = (0..600).filter(|call| call % 3 != 0);
        let code = compiled(listed.map(|call| (call.into(), action(call).into())));
        assert!(code.iter().any(|op| u32::from(op.code) == BPF_JMP | BPF_JA));
        for call in 0..=600 {
            let returned = interpret(&code, ARCHITECTURE, call, [0; 6]);
            assert_eq!(returned, finish(action(call)).0.k, "call {call}");
        }
    }

    #[test]
    fn neighbours_with_one_rule_share_their_code() {
        let allowing =
            |count: i64| compiled((10..10 + count).map(|call| (call, Action::Allow.into())));
        assert_eq!(allowing(200).len(), allowing(1).len());
    }

    #[test]
    fn each_test_sees_its_own_half_of_its_own_argument() {
        for (test, passing, failing) in [
            (Test::Is(2, 7), 7 | 1 << 32, 7 << 32),
            (Test::Bits(2, 0b110, 0b100), 0b1101, 0b110),
            (Test::AtLeast(2, 9), 9, 8 | 9 << 32),
            (Test::HighIs(2, 7), 7 << 32 | 1, 7),
            (Test::HighAtLeast(2, 9), 9 << 32, 8 << 32 | 9),
            (Test::IsOwnPid(2), PID.into(), 0),
        ] {
            let cases = vec![(vec![test], Action::Allow)];
            let code = compiled([(5, Rule { cases, otherwise: Action::Kill })]);
            let on = |own, others| {
                interpret(&code, ARCHITECTURE, 5, [others, others, own, others, others, others])
            };
            assert_eq!(on(passing, failing), libc::SECCOMP_RET_ALLOW, "{test:?}");
            assert_eq!(on(failing, passing), libc::SECCOMP_RET_KILL_PROCESS, "{test:?}");
        }
    }

    #[test]
    fn the_first_case_whose_tests_all_hold_decides() {
        let cases = vec![
            (vec![Test::Is(0, 1), Test::Is(1, 1)], Action::Allow),
            (vec![Test::Is(0, 1)], Action::Pretend),
        ];
        let code = compiled([(5, Rule { cases, otherwise: Action::Kill })]);
        for (a, b, action) in [(1, 1, Action::Allow), (1, 0, Action::Pretend), (0, 1, Action::Kill)]
        {
            let returned = interpret(&code, ARCHITECTURE, 5, [a, b, 0, 0, 0, 0]);
            assert_eq!(returned, finish(action).0.k, "{a} {b}");
        }
    }
}
