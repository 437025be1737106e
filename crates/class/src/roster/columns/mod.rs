//! Which column of a roster holds what.

mod worksheet;

use std::collections::HashSet;

pub(crate) use self::worksheet::participant_parts;
use self::worksheet::worksheet_start;
use super::index::key;
use super::spreadsheet::Row;

/// Headings as [`key`] gives them. Of several ID columns, the first here names the student.
const IDS: [&str; 13] = [
    "学号",
    "學號",
    "学号工号",
    "学生学号",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sisuserid",
    "orgdefinedid",
    "sid",
    "id",
    "userid",
];
const LOGINS: [&str; 14] = [
    "identifier",
    "username",
    "login",
    "loginid",
    "sisloginid",
    "netid",
    "用户名",
    "账号",
    "githubusername",
    "github",
    "email",
    "emailaddress",
    "邮箱",
    "电子邮箱",
];
const NAMES: [&str; 7] = ["姓名", "学生姓名", "name", "fullname", "studentname", "student", "学生"];
const GIVEN_NAMES: [&str; 3] = ["firstname", "givenname", "名"];
const FAMILY_NAMES: [&str; 4] = ["lastname", "surname", "familyname", "姓"];
const GROUPS: [&str; 8] =
    ["group", "groups", "groupname", "team", "teamname", "小组", "分组", "组别"];
const COUNTERS: [&str; 4] = ["", "no", "序号", "row"];

#[derive(Default)]
pub(crate) struct Columns {
    /// Whatever identifies a student, the best first.
    ids: Vec<usize>,
    /// Those of `ids` that hold logins or e-mail addresses.
    logins: Vec<usize>,
    groups: Vec<usize>,
    /// Whether `groups` are only those that could be Moodle's, under headings that are not known.
    pub(crate) groups_are_guessed: bool,
    /// Canvas's own number for each student, if this is its gradebook.
    pub(crate) canvas_account: Option<usize>,
    /// `Participant N`, if this is a Moodle worksheet.
    pub(crate) participant: Option<usize>,
    /// Whether this is from Brightspace, which puts a `#` before each ID and login.
    has_hashes: bool,
    /// The whole name, or the given and the family name.
    name: Vec<usize>,
    pub(crate) headings: Vec<String>,
    /// Whether most students have more than one cell, or else a digit in their only one.
    is_regular: bool,
}

impl Columns {
    /// The columns, and the index of the first row below the headings.
    pub(crate) fn find(rows: &[Row]) -> (Self, usize) {
        // A title line such as `Name: Algorithms` has fewer headings than the real ones.
        let headed = rows.iter().take(10).enumerate().rev().filter_map(|(index, row)| {
            Self::from_headings(row, &rows[index + 1..]).map(|found| (found, index + 1))
        });
        let (mut columns, first) = match headed.max_by_key(|((_, recognised), _)| *recognised) {
            Some(((columns, _), first)) => (columns, first),
            None if worksheet_start(rows).is_some() => (Self::default(), 0),
            None => Self::from_contents(rows),
        };
        // Canvas's students may be called `Student 1` and so on.
        match worksheet_start(rows).filter(|_| columns.canvas_account.is_none()) {
            Some(first) => {
                columns.read_as_worksheet(&rows[first - 1], &rows[first..]);
                (columns, first)
            }
            None => (columns, first),
        }
    }

    /// Also gives the number of headings that it knew.
    fn from_headings(row: &Row, below: &[Row]) -> Option<(Self, usize)> {
        let keys: Vec<String> = row.cells.iter().map(|cell| key(cell)).collect();
        let find = |known: &[&str]| -> Vec<usize> {
            let columns = |word| (0..keys.len()).filter(|&at| keys[at] == word).collect::<Vec<_>>();
            known.iter().copied().flat_map(columns).collect()
        };
        let (mut ids, logins, mut names) = (find(&IDS), find(&LOGINS), find(&NAMES));
        let parts = [find(&GIVEN_NAMES), find(&FAMILY_NAMES)].concat();
        let recognised = ids.len() + logins.len() + names.len() + parts.len();
        if ids.is_empty() {
            // `student,name`, or a heading in another language over a column of numbers.
            let is_numbered =
                |at: usize| below.iter().all(|row| row.cell(at).is_some_and(has_digit));
            // Blackboard's and Brightspace's columns of grades have these marks.
            let is_grades = |at: usize| row.cells[at].contains(['|', '<']);
            let unknown = (0..keys.len()).take(2).find(|at| {
                !COUNTERS.contains(&keys[*at].as_str())
                    && !is_grades(*at)
                    && ![&logins, &names, &parts].iter().any(|known| known.contains(at))
                    && is_numbered(*at)
                    && are_distinct(below, *at)
            });
            ids.extend(if names.len() > 1 { names.pop() } else { unknown });
        }
        ids.extend(&logins);
        names.truncate(1);
        let name = if parts.len() == 2 || names.is_empty() { parts } else { names };
        (recognised > 0).then(|| {
            let has = |known: &[&str]| !find(known).is_empty();
            let has_points = below.iter().take(3).any(|row| row.cell(0) == Some("Points Possible"));
            let is_named = has(&["student"])
                || keys.starts_with(&["lastname".into(), "firstname".into(), "id".into()]);
            let is_canvas = is_named && (has_points || has(&["sisuserid", "sisloginid"]));
            let columns = Self {
                ids,
                logins,
                name,
                groups: find(&GROUPS),
                groups_are_guessed: false,
                canvas_account: find(&["id"]).pop().filter(|_| is_canvas),
                participant: None,
                has_hashes: has(&["orgdefinedid", "endoflineindicator"]),
                headings: row.cells.clone(),
                is_regular: is_regular(below),
            };
            (columns, recognised)
        })
    }

    /// With no known heading, the ID is the first column of numbers that does more than count the
    /// rows, and the name is the first column of words.
    fn from_contents(rows: &[Row]) -> (Self, usize) {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mostly = |test: fn(&str) -> bool| {
            (0..width).filter(move |&at| {
                rows.iter().filter(|row| row.cell(at).is_some_and(test)).count() * 2 > rows.len()
            })
        };
        let long_number = mostly(|cell| cell.len() > 3 && is_code(cell));
        let id = long_number.chain(mostly(is_code)).chain(mostly(|_| true)).next().unwrap_or(0);
        let words = mostly(|cell| !is_code(cell) && !cell.contains('@'));
        let mut columns = Self {
            ids: [id].into_iter().chain(mostly(|cell| cell.contains('@'))).collect(),
            name: words.filter(|&at| at != id).take(1).collect(),
            logins: mostly(|cell| cell.contains('@')).collect(),
            is_regular: is_regular(rows),
            ..Self::default()
        };

        // Unknown headings show by having no digit above IDs that all have one.
        let top = rows.iter().take_while(|row| columns.is_remark(row)).count();
        let numbered = |row: &Row| columns.is_remark(row) || row.cell(id).is_some_and(has_digit);
        if let [first, rest @ ..] = &rows[top..]
            && rest.len() >= 2
            && !numbered(first)
            && rest.iter().all(numbered)
        {
            columns.headings = first.cells.clone();
        }
        (columns, 0)
    }

    /// A heading that stands over two columns of different IDs, as in a list printed in two halves.
    pub(crate) fn doubled_id(&self, row: &Row) -> Option<&str> {
        let heading = |at: &usize| self.headings.get(*at).filter(|_| row.cell(*at).is_some());
        let (first, others) = self.ids.split_first()?;
        let own = heading(first)?;
        others
            .iter()
            .any(|at| heading(at) == Some(own) && row.cell(*at) != row.cell(*first))
            .then_some(own)
    }

    /// Whether a row is a title, a total or the headings again, and no student.
    pub(crate) fn is_remark(&self, row: &Row) -> bool {
        let is_prose = |cell: &String| cell.contains([' ', ':', '：', '#']) || !cell.is_ascii();
        let is_lone = row.filled() == 1 && row.cells.iter().any(is_prose);
        let is_name = self.name(row).is_some_and(|name| !has_digit(&name));
        row.cells == self.headings
            || (is_lone && self.is_regular && !is_name && !self.ids.is_empty())
    }

    pub(crate) fn id(&self, row: &Row) -> Option<String> {
        if self.ids.is_empty() {
            self.name(row)
        } else {
            self.identifiers(row).next().map(str::to_owned)
        }
    }

    pub(crate) fn identifiers<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        self.ids.iter().filter_map(|&column| self.identifier(row, column))
    }

    pub(crate) fn logins<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        self.logins.iter().filter_map(|&column| self.identifier(row, column))
    }

    fn identifier<'a>(&self, row: &'a Row, column: usize) -> Option<&'a str> {
        let cell = row.cell(column)?;
        // A script that read the numbers as fractions writes them back as `1001.0`.
        let whole = cell
            .split_once('.')
            .filter(|(number, zeros)| number.parse::<u64>().is_ok() && ["0", "00"].contains(zeros));
        let cell = whole.map_or(cell, |(number, _)| number);
        Some(cell.strip_prefix('#').filter(|_| self.has_hashes).unwrap_or(cell))
            .filter(|it| !it.is_empty())
    }

    /// A cell may list several groups.
    pub(crate) fn groups<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let cells = self.groups.iter().filter_map(|&column| row.cell(column));
        cells.flat_map(|cell| cell.split(", ").chain([cell]))
    }

    pub(crate) fn canvas_account<'a>(&self, row: &'a Row) -> Option<&'a str> {
        self.identifier(row, self.canvas_account?)
    }

    /// Canvas's own student for trying a course out. Its name is translated; its login is a hash.
    pub(crate) fn is_test_student(&self, row: &Row) -> bool {
        let is_hash =
            |login: &str| login.len() == 40 && login.bytes().all(|it| it.is_ascii_hexdigit());
        let is_named =
            self.name(row).is_some_and(|name| ["Student, Test", "Test Student"].contains(&&*name));
        self.canvas_account.is_some() && (is_named || self.logins(row).any(is_hash))
    }

    pub(crate) fn name(&self, row: &Row) -> Option<String> {
        let parts: Vec<&str> = self.name.iter().filter_map(|&column| row.cell(column)).collect();
        match parts[..] {
            [] => None,
            [given, family] if parts.concat().chars().all(|c| c >= '\u{2e80}') => {
                Some(format!("{family}{given}"))
            }
            _ => Some(parts.join(" ")),
        }
    }
}

fn is_regular(rows: &[Row]) -> bool {
    rows.iter().filter(|row| row.filled() > 1 || row.cells.iter().any(|cell| is_code(cell))).count()
        * 2
        >= rows.len()
}

fn is_code(cell: &str) -> bool {
    has_digit(cell) && cell.is_ascii() && !cell.contains([' ', '@'])
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}

fn are_distinct(rows: &[Row], column: usize) -> bool {
    let mut seen = HashSet::new();
    rows.iter().all(|row| seen.insert(row.cell(column)))
}
