use crate::run::{COUNT, ONE_WAY, SAMPLE, WALLED, assert_refused, output, run};

#[test]
fn a_valid_input_passes_in_silence() {
    let largest = format!("8 8\n{}1 1\n.\n-1 -1\n", "########\n".repeat(8));
    assert_eq!(output(COUNT, &["validate"], largest), "");
    assert_eq!(output(WALLED, &["validate"], SAMPLE), "");
    assert_eq!(output(ONE_WAY, &["validate"], format!("1\n6\n{}", "......\n".repeat(6))), "");
}

#[test]
fn each_rule_is_named_with_its_line() {
    let cases = [
        (COUNT, "", 1, "found the end of the input"),
        (COUNT, "-1 -1\n", 1, "at least one block"),
        (COUNT, "1 1\n#\n", 3, "`-1 -1`"),
        (COUNT, "1 1\n#\n-1 -1", 3, "end with a newline"),
        (COUNT, "1 1\n#\n-1 -1\n\n", 4, "blank lines"),
        (COUNT, "1 1\n#\n-1 -1\n1 1\n", 4, "after `-1 -1`"),
        (COUNT, "1 1\n#\r\n-1 -1\n", 2, "CR"),
        (COUNT, "\u{feff}1 1\n#\n-1 -1\n", 1, "BOM"),
        (COUNT, "1 1\n# \n-1 -1\n", 2, "blanks at the start or end"),
        (COUNT, " 1 1\n#\n-1 -1\n", 1, "blanks at the start or end"),
        (COUNT, "1  1\n#\n-1 -1\n", 1, "single spaces"),
        (COUNT, "1\t1\n#\n-1 -1\n", 1, "single spaces"),
        (COUNT, "1\x0c1\n#\n-1 -1\n", 1, "single spaces"),
        (COUNT, "01 1\n#\n-1 -1\n", 1, "leading zeros"),
        (COUNT, "+1 1\n#\n-1 -1\n", 1, "two whole numbers"),
        (COUNT, "1 1 1\n#\n-1 -1\n", 1, "two whole numbers"),
        (COUNT, "9 1\n", 1, "n must be from 1 to 8, but is 9"),
        (COUNT, "1 1\n#\n2 3\n", 3, "k must be from 1 to n = 2, but is 3"),
        (COUNT, "1 0\n#\n-1 -1\n", 1, "k must be from 1"),
        (WALLED, "0\n", 1, "t must be at least 1"),
        (WALLED, "1\n0\n", 2, "n must be from 1 to 6"),
        (WALLED, "1\n1 1\n.\n", 2, "the size `n`"),
        (WALLED, "1\n1\n#\n", 3, "each `.` or `X`"),
        (WALLED, "1\n1\n.\n1\n.\n", 4, "since t is 1"),
        (ONE_WAY, "1\n7\n", 2, "n must be from 1 to 6, but is 7"),
        (ONE_WAY, "2\n1\n.\n", 4, "board 2 of 2"),
    ];
    for (program, input, line, rule) in cases {
        assert_refused(&run(program, &["validate"], input), line, rule);
    }
}
