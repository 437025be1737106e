//! Reading the roster, and matching a download to it.

use crate::support::{Fixture, assert_error, graded, named, students, zip};

fn read(roster: impl AsRef<[u8]>) -> Result<Vec<String>, rookery_files::Error> {
    let course = Fixture::new().roster(roster);
    course.write("in/.keep", "");
    course.read("in").map(|class| students(&class))
}

#[test]
fn reads_what_spreadsheets_save() {
    let utf16: Vec<u8> = "\u{feff}学号\t姓名\r\n0071\t学生甲\r\n0072\t学生乙\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let gbk = encoding_rs::GBK
        .encode("算法 名单,,\r\n,,\r\n序号,姓名,学号\r\n1,学生甲,0071\r\n2,学生乙,0072");
    let texts = [
        "\u{feff}id,name\r\n0071,学生甲\r\n\r\n,\r\n0072,学生乙\r\n",
        "sep=;\nName;Student ID\n学生甲;\"=\"\"0071\"\"\"\n学生乙;'0072\n",
        "Algorithms, spring term\nstudent;name\n 0071 ; 学生甲\n0072;学生乙\nTotal: 2\n",
        "0071,学生甲\n0072,学生乙\n0071,学生甲\n",
        "```csv\n学生甲,0071\n学生乙,0072\n```\n",
        "名单\n1,0071,学生甲\n2,0072,学生乙\n",
        "Matrikelnummer;Name\n0071;学生甲\n0072;学生乙\n",
        "Numéro;Nom\n0071;学生甲\n0072;学生乙\n",
        "First name,Surname,ID number\n甲,学生,0071\n乙,学生,0072\n",
        "Student,ID,SIS User ID\n    Points Possible,,\n学生甲,5,0071\n学生乙,6,0072\n",
    ];
    for saved in texts.map(str::as_bytes).into_iter().chain([&utf16[..], &gbk.0]) {
        let text = String::from_utf8_lossy(saved);
        assert_eq!(read(saved).unwrap(), ["0071=学生甲", "0072=学生乙"], "{text}");
    }
}

#[test]
fn an_id_written_as_a_fraction_is_whole() {
    assert_eq!(read("id,name\n1001.0,A\n1.10,B\n").unwrap(), ["1.10=B", "1001=A"]);
}

#[test]
fn one_column_is_enough() {
    for roster in ["学生甲\n学生乙\n", "姓名\n学生甲\n学生乙\n", "id\n学生甲\n学生乙\n"]
    {
        assert_eq!(read(roster).unwrap(), ["学生乙", "学生甲"], "{roster}");
    }
    assert_eq!(read("Class list\nstudent-1\nstudent-2\n").unwrap(), ["student-1", "student-2"]);
}

#[test]
fn a_bad_roster_names_its_line() {
    assert_error(read("id,name\n1,A\n\n1,B\n"), Some(4), "also the ID on line 2");
    assert_error(read("id,name\n1,A\n,B\n"), Some(3), "no ID");
    assert_error(read("id;name\n2,02301E+11;A\n"), Some(2), "format the column as text");
    assert_error(read("id,name\n1,\"A\n2,B\n"), Some(2), "never closes");
    assert_error(read("学号,姓名,学号,姓名\n1,甲,2,乙\n"), Some(2), "two columns");
    assert_error(read("id,name\n"), None, "lists nobody");
    assert_error(read(b"PK\x03\x04"), None, "save it as CSV");
}

#[test]
fn a_download_is_matched_by_id_then_name_or_login() {
    let course = Fixture::new().roster(
        "id,name,email\n20230001,Student One,\n20230002,Student Two,s2@example.org\n\
         20230003,Student Three,\n42,学生甲,\n20230005,Student Five,\n20230006,Absent,\n",
    );
    let class = course.class(&named(&[
        "onestudent_900_100_1321.c",
        "lab_s2_attempt_2026-03-01-09-00-00_1321.c",
        "Student Three_20230006_assignsubmission_file_/1321.c",
        "00042/1321.c",
        "20230005 late/1321.c",
        "visitor/1321.c",
    ]));
    let owners: Vec<_> = class.submissions.iter().map(|it| it.student.as_str()).collect();
    assert_eq!(owners, ["42", "20230001", "20230002", "20230003", "20230005", "visitor"]);
    assert!(students(&class).contains(&"20230006=Absent".to_owned()));
    assert!(matches!(&class.warnings[..], [only] if only.starts_with("visitor matches no")));
}

#[test]
fn accents_match_however_they_are_stored() {
    let course = Fixture::new().roster("id,name\n7,\"Élève\nUn\"\n");
    let class = course.class(&named(&["E\u{301}le\u{300}ve Un/1321.c"]));
    assert_eq!(students(&class), ["7=Élève Un"]);
}

#[test]
fn namesakes_are_never_merged() {
    let files = named(&[
        "学生甲_7_assignsubmission_file_1321.c",
        "学生甲_8_assignsubmission_file_walled-rooks.c",
    ]);
    for roster in ["id,name\n1001,学生甲\n1002,学生甲\n", "id,name\n1001,学生甲\n"] {
        let class = Fixture::new().roster(roster).class(&files);
        let owners: Vec<_> = class.submissions.iter().map(|it| it.student.as_str()).collect();
        assert_eq!((owners, class.warnings.len()), (vec!["学生甲-7", "学生甲-8"], 2));
    }
    let told_apart = "id,name,login\n1001,学生甲,学生甲-8\n1002,学生甲,学生甲-7\n";
    let class = Fixture::new().roster(told_apart).class(&files);
    assert_eq!(graded(&class)[1], format!("1002 placement-count {}", files[0].0));
    assert_eq!(class.warnings, [""; 0]);

    let class = Fixture::new()
        .roster("id,name\n1001,学生甲\n")
        .class(&named(&["1001-学生甲_1321.c", "1009-学生甲_1321.c"]));
    assert_eq!(
        graded(&class),
        ["1001 placement-count 1001-学生甲_1321.c", "1009 placement-count 1009-学生甲_1321.c"]
    );
}

/// A workbook of these sheets. A cell that is a number is stored as one.
fn workbook(sheets: &[&[&[&str]]]) -> Vec<u8> {
    let (mut files, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (sheet, rows) in (1..).zip(sheets) {
        let mut data = String::new();
        for (line, row) in (1..).zip(*rows) {
            let cell = |(column, text): (char, &&str)| match text.parse::<f64>() {
                Ok(_) if !text.starts_with('0') => {
                    format!("<c r='{column}{line}'><v>{text}</v></c>")
                }
                _ => format!("<c r='{column}{line}' t='inlineStr'><is><t>{text}</t></is></c>"),
            };
            data += &format!(
                "<row r='{line}'>{}</row>",
                ('A'..).zip(*row).map(cell).collect::<String>()
            );
        }
        files.push((
            format!("xl/worksheets/{sheet}.xml"),
            format!("<worksheet><sheetData>{data}</sheetData></worksheet>"),
        ));
        listed += &format!("<sheet name='Sheet{sheet}' sheetId='{sheet}' r:id='s{sheet}'/>");
        links += &format!(
            "<Relationship Id='s{sheet}' Type='{kinds}/worksheet' Target='worksheets/{sheet}.xml'/>"
        );
    }
    let top =
        format!("<Relationship Id='w' Type='{kinds}/officeDocument' Target='xl/workbook.xml'/>");
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{top}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{kinds}'><sheets>{listed}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    zip(&files)
}

#[test]
fn reads_a_workbook() {
    let rows: &[&[&str]] = &[
        &["算法 名单"],
        &[],
        &["", "学号", "姓名"],
        &["", "0071", "学生甲"],
        &["", "202301000072", "学生乙"],
    ];
    let course = Fixture::new().roster(workbook(&[&[], rows, &[&["other"]]]));
    let class = course.class(&named(&["0071/1321.c"]));
    assert_eq!(students(&class), ["0071=学生甲", "202301000072=学生乙"]);
    assert!(
        matches!(&class.warnings[..], [only] if only.contains("`Sheet2`, is read; `Sheet3` is not"))
    );
    let rounded = workbook(&[&[&["id", "name"], &[], &["202301000000000070", "A"]]]);
    assert_error(read(rounded), Some(3), "format the column as text");
    assert_error(read(zip(&named(&["content.xml"]))), None, "save it as CSV");
}
