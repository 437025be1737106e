//! Finding a suite's tests, by running it on one of the teacher's solutions.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytesize::ByteSize;
use rookery_class::Program;
use rookery_course::{KIT_LISTING, ProgramSource};
use rookery_files::base;
use rookery_results::Limits;
use rookery_sandbox::Termination;

use super::naming::{Names, code_of};
use super::sequence::SuiteRunner;
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::machine::lock;
use crate::problem::{Exercise, Listing, Part, Suite, TestFile, Unit};
use crate::run::record::TestRun;
use crate::run::runner::Runner;
use crate::run::unit::{End, MOST_TESTS};

/// What a test says when it is refused a process.
const OF_A_FORK: [&str; 3] =
    ["PermissionError", "error=1, Operation not permitted", "child_pid != -1"];

const OF_A_FILE: [&str; 3] = ["FileNotFound", "NoSuchFile", "No such file"];

/// Those that one command has found, by all that they depend on.
#[derive(Default)]
pub(crate) struct Listings(Mutex<HashMap<Key, Listing>>);

/// There is at least one test.
pub(crate) fn list(
    exercise: &Exercise<'_>,
    suite: &Suite<'_>,
    found: &Listings,
) -> Result<Listing, Error> {
    let (builder, problem) = (exercise.builder, exercise.problem);
    let tests = problem.dir.join("tests");
    builder.toolchain(suite.language)?;
    let Some(model) = model(exercise, suite)? else { return stored(exercise) };
    refuse_twins(exercise, suite, &model)?;
    let of_the_model = |abort: Abort| abort.reword(|why| format!("{}: {why}", problem.id));
    let alone = exercise.plan_freely(&model).map_err(of_the_model)?;
    let journal = alone.journal(&builder.machine);
    let labels = Vec::from_iter(suite.files.iter().map(|file| &file.label));
    // Its groups tell which tests have a `memory_check`.
    let keys = Key::of_file(&problem.dir.join("problem.toml")).ok();
    let key = Key::of(&(labels, keys, suite.key(true), suite.key(false), exercise.content_key()));
    let known = lock(&found.0).get(&key.and(alone.key)).cloned();
    let listing = match known.or_else(|| journal.get(key)) {
        Some(known) => known,
        None => {
            if let (report, None) = builder.build(&alone, &journal)? {
                let (id, why) = (&problem.id, report.error.unwrap_or_default());
                return Err(Error::Judge(format!(
                    "{id}: {} does not build ({why}); what it needs of the teacher's belongs in provided/",
                    model.path
                )));
            }
            let listing = Lister { exercise, suite, model: &model }.list().map_err(of_the_model)?;
            lock(&found.0).insert(key.and(alone.key), listing.clone());
            // What a solution fails by may be installed later.
            if listing.tests.iter().all(|test| test.flaw.is_none()) {
                journal.put(key, &listing);
            }
            listing
        }
    };
    let name = &suite.framework.name;
    let why = match (listing.tests.len(), listing.switched_off.len()) {
        (0, 0) => format!(
            "{name} finds no test here; put its files in sample/ and secret/, or mend `suite`"
        ),
        (0, _) => "every test here is switched off; switch some on".to_owned(),
        (MOST_TESTS.., _) => format!("this is over the limit of {MOST_TESTS} tests; keep fewer"),
        _ => return Ok(listing),
    };
    Err(rookery_files::Error::new(&tests, why).into())
}

/// The reference, or else the first accepted solution.
fn model(exercise: &Exercise<'_>, suite: &Suite<'_>) -> Result<Option<Program>, Abort> {
    let problem = exercise.problem;
    let is_the_reference = |model: &Program| {
        let source = problem.reference.as_ref().map(|it| &it.source);
        matches!(source, Some(ProgramSource::File(path)) if *path == problem.dir.join(&model.path))
    };
    let fits =
        |model: &Program| exercise.language_of(model).is_ok_and(|it| it.id == suite.language.id);
    Ok(exercise.models()?.into_iter().filter(fits).min_by_key(|model| !is_the_reference(model)))
}

/// That of a kit.
fn stored(exercise: &Exercise<'_>) -> Result<Listing, Error> {
    let problem = exercise.problem;
    let path = problem.dir.join("tests").join(KIT_LISTING);
    let Ok(bytes) = fs::read(&path) else {
        let cure = "the tests are found by running them on a right program; put one in solutions/accepted/";
        return Err(problem.error_at("suite", cure).into());
    };
    let is_there = |test: &Arc<Unit>| {
        let files = exercise.suite.iter().flat_map(|suite| &suite.files);
        let has = |name: &String| files.clone().any(|it| it.name == *name && it.is_sample);
        test.part.is_sample
            && test.part.files.contains(&test.file)
            && test.part.files.iter().all(has)
    };
    let listing = serde_json::from_slice::<Listing>(&bytes).ok();
    listing.filter(|it| !it.tests.is_empty() && it.tests.iter().all(is_there)).ok_or_else(|| {
        let why = "it lists no sample that is here; get the kit again, or ask for one with samples";
        rookery_files::Error::new(&path, why).into()
    })
}

/// A copy of the solution among the tests would be judged in the place of every student's work.
fn refuse_twins(exercise: &Exercise<'_>, suite: &Suite<'_>, model: &Program) -> Result<(), Error> {
    let is_work = |name: &str| {
        let mut own =
            model.files.iter().filter(|it| !suite.language.has_tests(&it.name, &it.source.text));
        let is_a_package = base(name) == "__init__.py" || suite.framework.reserves(name);
        suite.language.is_source(name)
            && !is_a_package
            && own.any(|it| base(&it.name) == base(name))
    };
    let Some((name, _)) = suite.texts(false).find(|(name, _)| is_work(name)) else { return Ok(()) };
    let why = format!(
        "{name} is here and in {}, and would be judged in the place of the students' own; if they \
         write it, take it out of the tests, and if not, move it to provided/",
        model.path
    );
    Err(rookery_files::Error::new(&exercise.problem.dir.join("tests"), why).into())
}

struct Lister<'j> {
    exercise: &'j Exercise<'j>,
    suite: &'j Suite<'j>,
    model: &'j Program,
}

impl Lister<'_> {
    fn list(&self) -> Result<Listing, Abort> {
        let machine = &self.exercise.builder.machine;
        let mut listing = Listing::default();
        for own in machine.map(&self.suite.files, |file| self.of_file(file)) {
            let Listing { tests, switched_off, empty } = own?;
            listing.tests.extend(tests);
            listing.switched_off.extend(switched_off);
            listing.empty.extend(empty);
        }
        let mut names = HashSet::new();
        if let Some(twin) = listing.tests.iter().find(|test| !names.insert(&test.name)) {
            return Err(Abort::because(format!(
                "two files have a test {}; rename one of them",
                twin.name
            )));
        }
        let side = |is_sample| {
            Vec::from_iter(
                listing.tests.iter().filter(|it| it.part.is_sample == is_sample).cloned(),
            )
        };
        let (joint, sight) = machine.threads.join(
            || self.in_one_process([side(true), side(false)]),
            || self.refuse_blind(&listing.tests),
        );
        sight?;
        let tests = match joint? {
            Some(tests) => tests,
            None => {
                let sides = machine.map(&[true, false], |&is_sample| self.proven(side(is_sample)));
                sides.into_iter().collect::<Result<Vec<_>, _>>()?.concat()
            }
        };

        Ok(Listing { tests, ..listing })
    }

    /// Where nothing is linked, the tests may get what they call from elsewhere than the work.
    fn refuse_blind(&self, tests: &[Arc<Unit>]) -> Result<(), Abort> {
        let language = self.suite.language;
        let mut blank = self.model.clone();
        blank.files.iter_mut().for_each(|file| file.source.text = language.comment("Nothing."));
        // The samples count for nothing without a secret test.
        let first = tests.iter().position(|test| !test.part.is_sample).unwrap_or(0);
        let apart =
            |it: &Arc<Unit>| Arc::new(Unit { part: it.least_part().into(), ..(**it).clone() });
        let rest = Vec::from_iter(tests[first..].iter().map(apart));
        let runner = SuiteRunner::new(self.exercise, &blank, &rest, self.limits());
        let passes =
            |test: &Arc<Unit>| runner.try_test(test).is_ok_and(|it| it.0.judgement.is_accepted());
        match language.compiles() || tests.is_empty() || !rest.iter().all(passes) {
            true => Ok(()),
            false => Err(Abort::because(format!(
                "{} and all after it pass with empty files, and so judge nobody's work; have them \
                 import what students hand in, under a name that no other module has",
                tests[first].name
            ))),
        }
    }

    /// Far more than students get, since the list must not depend on the machine's speed.
    fn limits(&self) -> Limits {
        let own = self.exercise.limits_for(self.model);
        let time = (own.time * 3).max(Duration::from_secs(30));
        Limits { time, memory: own.memory * 2u64 + ByteSize::mib(256), ..own }
    }

    fn of_file(&self, file: &TestFile) -> Result<Listing, Abort> {
        let (exercise, model, limits) = (self.exercise, &self.model.path, self.limits());
        let shown = file.path.strip_prefix(&exercise.problem.dir).unwrap_or(&file.path).display();
        let part = Arc::new(Part {
            is_sample: file.is_sample,
            files: vec![file.name.clone()],
            follows: false,
        });
        let built = exercise.builder.executable(&exercise.plan_with(self.model, &part)?)?;
        let refuse = |why| Abort::because(format!("{shown} does not build with {model}: {why}"));
        let runner = Runner::new(exercise, built.map_err(refuse)?);
        let hearing = runner.hear(file.is_sample, None, limits)?;
        let reader = runner.reader(&hearing, limits);
        let is_cut_short = |end| matches!(end, End::Died | End::Slow);
        if let Some(heard) = hearing.tests.last().filter(|it| is_cut_short(it.end)) {
            let (name, why) = (&heard.begun.name, self.why(&reader.test(heard)?.0));
            return Err(Abort::because(format!(
                "{model} does not get through {name} of {shown}: {why}"
            )));
        }
        // Unity's own `main` ends with the number of failures.
        let has_exited = matches!(hearing.last.termination, Termination::Exited(_));
        if !hearing.troubles.is_empty()
            || !has_exited
            || (!hearing.is_loaded && hearing.last.termination != Termination::Exited(0))
        {
            let why = self.why(&reader.unreached()?.0);
            return Err(Abort::because(format!("{shown} does not run with {model}: {why}")));
        }

        let texts = self.suite.texts(file.is_sample);
        let text = texts.clone().find(|(name, _)| *name == file.name).map_or("", |it| it.1);
        let mut names = Names::new(file, texts.clone().map(|it| it.1).collect());
        let mut listing = Listing::default();
        for heard in &hearing.tests {
            let (begun, name) = (&heard.begun, names.next(&heard.begun));
            if heard.end == End::Skip {
                listing.switched_off.push(name);
                continue;
            }
            let flaw = (heard.end != End::Pass).then(|| reader.test(heard)).transpose()?;
            let code =
                code_of(begun, text).or_else(|| texts.clone().find_map(|it| code_of(begun, it.1)));
            listing.tests.push(Arc::new(Unit {
                name,
                id: begun.id.clone(),
                file: file.name.clone(),
                code: code.unwrap_or_default().into(),
                weight: begun.weight,
                flaw: flaw
                    .map(|(run, _)| format!("{model} fails this test too: {}", self.why(&run))),
                part: Arc::clone(&part),
            }));
        }
        listing.empty.extend(hearing.tests.is_empty().then(|| file.label.clone()));
        Ok(listing)
    }

    /// The tests of one side, in one part if the solution passes them so, and else file by file.
    fn proven(&self, apart: Vec<Arc<Unit>>) -> Result<Vec<Arc<Unit>>, Abort> {
        if let Some(joint) = self.joined(&apart, false).filter(|it| it[0].part.files.len() > 1) {
            let plan = self.exercise.plan_with(self.model, &joint[0].part)?;
            if self.exercise.builder.executable(&plan)?.is_ok()
                && self.failures(&joint)?.iter().all(Option::is_none)
            {
                return Ok(joint);
            }
        }
        let flawed = self.failures(&apart)?.into_iter().zip(&apart).map(|(failure, unit)| {
            let flaw = failure
                .map(|why| format!("{} fails this test when it is run as students' work is, with other tests or without: {why}", self.model.path));
            Arc::new(Unit { flaw: unit.flaw.clone().or(flaw), ..(**unit).clone() })
        });
        Ok(flawed.collect())
    }

    /// The tests of both sides, if the solution passes them with one start of the framework.
    fn in_one_process(
        &self,
        [samples, secrets]: [Vec<Arc<Unit>>; 2],
    ) -> Result<Option<Vec<Arc<Unit>>>, Abort> {
        let framework = self.suite.framework;
        let may_go_on =
            framework.goes_on && !framework.processes && !self.exercise.problem.rules.processes;
        let sides = self.joined(&samples, false).zip(self.joined(&secrets, true));
        let Some(all) = sides.filter(|_| may_go_on).map(|it| <[_; 2]>::from(it).concat()) else {
            return Ok(None);
        };
        Ok(self.failures(&all)?.iter().all(Option::is_none).then_some(all))
    }

    /// The tests of one side in one part, if there are any and the runner can tell them apart.
    fn joined(&self, apart: &[Arc<Unit>], follows: bool) -> Option<Vec<Arc<Unit>>> {
        let mut files = Vec::from_iter(apart.iter().map(|unit| unit.file.clone()));
        files.dedup();
        let ids: HashSet<_> = apart.iter().map(|unit| &unit.id).collect();
        let part = Arc::new(Part { is_sample: apart.first()?.part.is_sample, files, follows });
        let joint =
            apart.iter().map(|it| Arc::new(Unit { part: Arc::clone(&part), ..(**it).clone() }));
        (ids.len() == apart.len() && !self.suite.framework.apart).then(|| joint.collect())
    }

    /// How the solution fails each test that it has passed before, when it is run as students' work is.
    fn failures(&self, units: &[Arc<Unit>]) -> Result<Vec<Option<String>>, Abort> {
        let runner =
            SuiteRunner::new(self.exercise, self.model, units, self.limits()).going_on(true);
        let failure = |unit: &Arc<Unit>| {
            let run =
                unit.flaw.is_none().then(|| runner.try_test(unit)).transpose()?.map(|it| it.0);
            Ok(run.filter(|it| it.judgement.credit == 0.0).map(|run| self.why(&run)))
        };
        units.iter().map(failure).collect()
    }

    fn why(&self, run: &TestRun) -> String {
        let is_of_a_fork =
            OF_A_FORK.iter().any(|sign| run.report.contains(sign) || run.stderr.contains(sign));
        let lacks_a_file = OF_A_FILE.iter().any(|sign| run.report.contains(sign));
        let cure = match is_of_a_fork && !self.exercise.problem.rules.processes {
            true => "; if the tests start processes, set `processes = true`",
            false if lacks_a_file => {
                "; tests/sample/ or tests/secret/ is the working folder, so keep the tests' own folders within that"
            }
            false => "",
        };
        format!("{}{cure}", run.judgement.reason)
    }
}
