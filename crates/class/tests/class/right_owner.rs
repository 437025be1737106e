//! In random classes full of namesakes and near-equal logins, every file reaches its owner or is
//! reported, and never reaches anyone else.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use crate::support::{Fixture, zip};

const WORDS: [&str; 5] = ["Ab", "Cd", "Abc", "D", "Ab-Cd"];
const LOGINS: [&str; 12] = [
    "abcd", "ab.cd", "ab_cd", "ab-cd", "cd", "cdab", "cd_ab", "dabc", "ab", "abcd2", "ab_cd_2",
    "s1002",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Site {
    IdFolders,
    LoginFolders,
    NameFolders,
    Flat,
    Chaoxing,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Classroom,
    Gradescope,
}
use Site::*;

#[derive(Debug)]
struct Person {
    id: usize,
    given: &'static str,
    family: &'static str,
    login: &'static str,
    /// The site's own number, which is often another student's ID.
    number: usize,
    hands_in: bool,
}

fn people() -> impl Strategy<Value = Vec<Person>> {
    (2..8usize, select(&[1usize, 1001][..])).prop_flat_map(|(count, first)| {
        let logins = subsequence(&LOGINS[..], count).prop_shuffle();
        let numbers = Just(Vec::from_iter(first..first + count)).prop_shuffle();
        let rest = vec((select(&WORDS[..]), select(&WORDS[..]), prop::bool::weighted(0.7)), count);
        (logins, numbers, rest).prop_map(move |(logins, numbers, rest)| {
            let person = |(at, (given, family, hands_in)): (usize, _)| Person {
                id: first + at,
                given,
                family,
                login: logins[at],
                number: numbers[at],
                hands_in: hands_in || at == 0,
            };
            rest.into_iter().enumerate().map(person).collect()
        })
    })
}

fn file(site: Site, Person { id, given, family, login, number, .. }: &Person) -> String {
    match site {
        IdFolders => format!("{id}/1321.c"),
        LoginFolders => format!("{login}/1321.c"),
        NameFolders => format!("{given} {family}/try-{id}/1321.c"),
        Flat => format!("{login}_walled-rooks.c"),
        Chaoxing => format!("{id:04}-{family}{given}_1321.c"),
        Canvas => format!("{}_{number}_9{id:04}_1321.c", format!("{family}{given}").to_lowercase()),
        Moodle => format!("{given} {family}_{number}_assignsubmission_file/1321.c"),
        Blackboard => format!("Lab_One_{login}_attempt_2026-03-01-09-00-00_1321.c"),
        Brightspace => format!("{number}-805 - {given} {family} - Mar 29, 2026 1205 PM - 1321.c"),
        Classroom => format!("lab-submissions/lab-{login}/1321.c"),
        Gradescope => format!("export/submission_{number}/1321.c"),
    }
}

/// The site's own sheet, or else a plain roster.
fn roster(site: Option<Site>, people: &[Person]) -> String {
    let row = |Person { id, given, family, login, number, .. }: &Person| match site {
        Some(Canvas) => format!("\"{family}, {given}\",{number},{id},{login},A\n"),
        Some(Moodle) => {
            format!("Participant {number},{given} {family},{id},{login}@example.org,\n")
        }
        _ => format!("{id},{given} {family},{login}\n"),
    };
    let headings = match site {
        Some(Canvas) => "Student,ID,SIS User ID,SIS Login ID,Section\n",
        Some(Moodle) => "Identifier,Full name,ID number,Email address,Grade\n",
        _ => "id,name,login\n",
    };
    people.iter().map(row).fold(headings.to_owned(), |text, row| text + &row)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_file_reaches_anyone_else(
        people in people(),
        site in select(&[
            IdFolders, LoginFolders, NameFolders, Flat, Chaoxing, Canvas, Moodle, Blackboard,
            Brightspace, Classroom, Gradescope,
        ][..]),
        has_own_sheet: bool,
    ) {
        let present: Vec<_> = people.iter().filter(|person| person.hands_in).collect();
        let mut files: Vec<_> = present.iter().map(|it| (file(site, it), it.id.to_string())).collect();
        if site == Gradescope {
            let entry = |Person { id, given, family, number, .. }: &&Person| {
                format!("submission_{number}:\n  :submitters:\n  - :name: {given} {family}\n    :sid: '{id}'\n")
            };
            files.push(("export/submission_metadata.yml".into(), present.iter().map(entry).collect()));
        }
        let course = Fixture::new().roster(roster(has_own_sheet.then_some(site), &people));
        let class = course.read_zip(&zip(&files)).unwrap();

        let is_listed = |id: &str| people.iter().any(|person| person.id.to_string() == id);
        // Where the download has an exact ID or login, being reported is not enough.
        let is_exact = match site {
            NameFolders | Brightspace => false,
            Canvas | Moodle => has_own_sheet,
            _ => true,
        };
        for (file, owner) in &files[..present.len()] {
            let graded: Vec<_> = class.submissions.iter().filter(|it| it.program.path == *file).collect();
            match graded[..] {
                [one] if one.student.as_str() == owner => {}
                _ if is_exact => prop_assert!(false, "{file} is not {owner}'s in {class:#?}"),
                [one] => {
                    let id = one.student.as_str();
                    prop_assert!(!is_listed(id), "{file} of {owner} went to {id}");
                    prop_assert!(class.warnings.iter().any(|it| it.starts_with(id)), "{class:#?}");
                }
                _ => prop_assert!(graded.is_empty() && class.skipped.iter().any(|it| it.file == *file)),
            }
        }
    }
}
