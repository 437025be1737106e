use crate::run::{COUNT, ONE_WAY, SAMPLE, WALLED, assert_refused, output, run, scattered};

#[test]
fn the_example_in_the_help_is_true() {
    for (program, name) in [COUNT, WALLED, ONE_WAY].into_iter().zip(rookery_reference::PROBLEMS) {
        let help = output(program, &["--help"], "");
        let (_, example) = help.split_once("$ printf '").unwrap();
        let (input, answer) = example.split_once(&format!("' | {name}\n")).unwrap();
        assert_eq!(output(program, &[], input.replace("\\n", "\n")), answer.trim_start());
        assert_eq!(
            output(program, &["--version"], ""),
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn every_counting_method_prints_one_number_or_all() {
    let stairs = "3 2\n#..\n##.\n###\n";
    for method in ["auto", "ferrers", "complement", "frontier", "dense"] {
        assert_eq!(output(COUNT, &["--method", method], stairs), "7\n");
        assert_eq!(output(COUNT, &["--method", method, "--all"], stairs), "1 6 7 1\n");
    }
    assert_refused(&run(COUNT, &["--method", "ferrers"], "2 1\n#.\n.#\n"), 1, "Ferrers");
}

#[test]
fn show_draws_the_witnesses() {
    let walled = "2\nXRX\nR..\nX.X\nNo more fit: a segment holds one rook, and 2 cover the open cells.\n\
                  X|X\n-+-\nX|X\n\n";
    assert_eq!(output(WALLED, &["--show"], "1\n3\nX.X\n...\nX.X\n"), walled);
    assert_eq!(
        output(ONE_WAY, &["--show"], "2\n2\n..\nXX\n2\n.X\n.X\n"),
        "2\n||\nXX\n\n2\n-X\n-X\n\n"
    );
}

#[test]
fn las_vegas_repeats_for_a_seed() {
    let show = |seed| output(WALLED, &["--method", "las-vegas", "--seed", seed, "--show"], SAMPLE);
    assert!(show("1").starts_with("5\n") && show("1").contains("No more fit"));
    assert_eq!(show("1"), show("1"));
    assert!(["2", "3", "4", "5"].into_iter().any(|seed| show(seed) != show("1")));
}

#[test]
fn monte_carlo_says_that_it_gives_a_lower_bound() {
    let ran = run(WALLED, &["--method", "monte-carlo", "--trials", "200"], SAMPLE);
    assert_eq!((ran.status, ran.out.as_str()), (0, "5\n"));
    assert!(ran.err.contains("lower bound, the best of 200"), "{ran:?}");
    assert!(
        run(WALLED, &["--method", "monte-carlo", "--show"], SAMPLE).out.contains("lower bound")
    );
}

#[test]
fn wrong_usage_is_status_2() {
    let cases: [(&str, &[&str], &str); _] = [
        (WALLED, &["--seed", "1"], "--seed needs --method"),
        (
            WALLED,
            &["--method", "las-vegas", "--trials", "5"],
            "--trials needs --method monte-carlo",
        ),
        (WALLED, &["--method", "monte-carlo", "--trials", "0"], "--trials"),
        (WALLED, &["--all"], "unexpected argument"),
        (COUNT, &["--budget", "0"], "seconds above 0"),
        (COUNT, &["--budget", "nan"], "seconds above 0"),
        (COUNT, &["generate", "1", "101"], "1..=100"),
        (ONE_WAY, &["generate", "1"], "SIZE"),
    ];
    for (program, args, words) in cases {
        let ran = run(program, args, "");
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn a_board_that_is_too_hard_is_refused_with_the_reason() {
    let count = |n| run(COUNT, &[], format!("1 1\n#\n{n} {n}\n{}", scattered(n, 2, ['#', '.'])));
    assert_refused(&count(40), 3, "the budget is 30 s; --budget SECONDS allows more");
    assert_refused(&count(60), 3, "a side of at most 40");
    let knotted = format!("1\n400\n{}", scattered(400, 20, ['.', 'X']));
    assert_refused(
        &run(ONE_WAY, &["--budget", "0.005"], knotted),
        2,
        "within the budget of 0.005 s",
    );
    assert_eq!(output(ONE_WAY, &["--budget", "inf"], SAMPLE), "7\n");
}
