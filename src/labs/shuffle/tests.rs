use rayon::prelude::*;

use super::analysis::exact::{Orders, matrix};
use super::analysis::{Tally, Trials};
use super::*;
use crate::labs::testing::{after, assert_near, lab_of, play, real, refusal, rows, run_lab};
use crate::sim::{
    AtBreakpoint, History, Inspect, Lab, Named, RunsCode, ScriptKind, UserScript, Watchdog,
};

fn load_user_code(kind: ScriptKind, text: &str) -> History {
    let script = UserScript {
        name: "mine".into(),
        kind,
        text: text.into(),
    };
    let shuffle = Shuffle::new(1);
    let load = shuffle.load_action(script.into());
    let mut history = History::new(shuffle);
    history
        .record(&load.into(), AtBreakpoint::Continue, &Watchdog::default())
        .expect("a readable text");
    history
}

fn state(history: &History) -> &Shuffle {
    lab_of(history)
}

fn script(text: &str) -> Shuffler {
    state(&load_user_code(ScriptKind::Script, text))
        .program
        .clone()
}

fn tally(program: &Shuffler, size: usize, wanted: u64) -> Tally {
    let mut trials = Trials::new(program.clone(), size, wanted, 9).expect("not a trace");
    while let Some(batch) = trials.next_batch() {
        let chunks = batch.into_par_iter().map(|number| {
            trials
                .run_chunk(number, &Watchdog::default())
                .expect("a sound program")
        });
        trials.add_batch(&chunks.collect::<Vec<_>>());
    }
    trials.tally().clone()
}

#[test]
fn twenty_values_start_in_order_and_wait() {
    let shuffle: Shuffle = after(1, "wait 100");
    assert_eq!(shuffle.items, (1..=20).collect::<Vec<_>>());
    assert!(shuffle.red_rows().is_empty());
    assert!(!shuffle.needs_ticks());
}

#[test]
fn each_press_swaps_row_i_with_a_row_from_i_on_and_the_21st_clears_the_red() {
    for seed in 0..50 {
        let mut history = History::new(Shuffle::new(seed));
        for i in 0..20 {
            let mut expected = state(&history).items.clone();
            play(&mut history, "swap");
            let shuffle = state(&history);
            let j = shuffle.row_of("j").expect("j is set");
            expected.swap(i, j);
            let red_rows = if i == j { vec![i] } else { vec![i, j] };
            assert!((i..20).contains(&j));
            assert_eq!(shuffle.items, expected);
            assert_eq!(shuffle.red_rows(), red_rows);
            assert_eq!(shuffle.settled_rows(), i + 1);
            assert!(!shuffle.is_done);
        }
        play(&mut history, "swap");
        assert!(state(&history).is_done);
        assert!(state(&history).red_rows().is_empty());
    }
    assert!(refusal::<Shuffle>("swap 3", "swap 19").contains("finished"));
}

#[test]
fn a_line_stops_before_the_swap_with_its_rows_outlined() {
    let chosen: Shuffle = after(4, "swap; line");
    assert_eq!(chosen.next_line(), Some(3));
    assert_eq!(chosen.items, after::<Shuffle>(4, "swap").items);
    assert_eq!(
        chosen.outlined_rows(),
        after::<Shuffle>(4, "swap 2").red_rows()
    );
    assert_eq!(run_lab::<Shuffle>(4, "line; swap").last_step(), 2);
}

#[test]
fn sizes_have_limits_and_a_new_game_has_new_random_numbers() {
    assert_eq!(after::<Shuffle>(1, "size 200").items.len(), 200);
    assert!(refusal::<Shuffle>("size 2", "size 1").contains("200"));
    assert!(refusal::<Shuffle>("", "size 201").contains("200"));
    assert_ne!(
        after::<Shuffle>(1, "swap 21").items,
        after::<Shuffle>(1, "new; swap 21").items
    );
}

#[test]
fn orders_match_the_reference_for_built_ins_and_their_listings() {
    for row in rows("reference/shuffle-orders.csv") {
        let algorithm = Algorithm::from_name(&row[0]).expect("an algorithm");
        let order: Vec<_> = row[1].split(' ').map(|item| real(item) as i64).collect();
        for program in [Shuffler::BuiltIn(algorithm), script(algorithm.listing())] {
            let orders =
                Orders::enumerate(&program, order.len(), &Watchdog::default()).expect("few paths");
            assert_eq!(orders.outcomes[&order].ways.to_string(), row[2], "{row:?}");
            assert_eq!(orders.is_fair(), algorithm == Algorithm::FisherYates);
        }
    }
    let shuffler = Shuffler::BuiltIn(Algorithm::Naive);
    let naive = Orders::enumerate(&shuffler, 3, &Watchdog::default()).expect("few paths");
    let explanation = naive.explanation();
    assert!(explanation.contains("27 paths cannot split evenly among 6"));
    let scripted = Orders::enumerate(&script(Algorithm::Naive.listing()), 6, &Watchdog::default())
        .expect("few paths");
    assert_eq!(scripted.paths, 46_656);
}

#[test]
fn exact_matrices_match_the_reference_and_the_enumeration() {
    let ours = matrix(Algorithm::Naive, 20);
    let reference = rows("reference/shuffle-naive-20.csv");
    for (our_row, reference_row) in ours.iter().zip(reference) {
        for (&chance, expected) in our_row.iter().zip(reference_row) {
            assert_near(chance, real(&expected), 1e-9);
        }
    }
    for &algorithm in Algorithm::ALL {
        let orders = Orders::enumerate(&Shuffler::BuiltIn(algorithm), 5, &Watchdog::default())
            .expect("few paths");
        let followed = matrix(algorithm, 5).concat();
        let counted = orders.matrix().concat();
        for (chance, expected) in followed.into_iter().zip(counted) {
            assert_near(chance, expected, 1e-12);
        }
    }
}

#[test]
fn trials_agree_with_the_exact_matrices() {
    for &algorithm in Algorithm::ALL {
        let built_in = Shuffler::BuiltIn(algorithm);
        let cases = [
            (&built_in, 2, 50_003),
            (&built_in, 20, 400_000),
            (&built_in, 200, 40_000),
            (&script(algorithm.listing()), 5, 5_000),
        ];
        for (program, size, trials) in cases {
            let measured = tally(program, size, trials);
            assert_eq!(measured.trials, trials);
            let chances = measured.matrix().concat();
            let exact_chances = matrix(algorithm, size).concat();
            for (chance, exact) in chances.into_iter().zip(exact_chances) {
                let standard_error = (exact * (1.0 - exact) / trials as f64).sqrt();
                assert_near(chance, exact, 5.0 * standard_error);
            }
        }
    }
    let fair = tally(&Shuffler::BuiltIn(Algorithm::FisherYates), 20, 2_000_000);
    assert!(fair.p_value().expect("enough trials") > 0.001);
}

#[test]
fn trials_count_the_same_on_any_number_of_threads() {
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads");
        pool.install(|| tally(&Shuffler::BuiltIn(Algorithm::Naive), 20, 400_001))
    };
    assert_eq!(on_threads(1), on_threads(5));
}

#[test]
fn a_trace_can_be_stepped_through_and_reports_its_first_fault() {
    let mut history = load_user_code(
        ScriptKind::Trace,
        "Start\n0 1 2 3\n2 1 0 3\n2 1 0 3\n2 1 3 3\n2 1 3 3",
    );
    let fault = state(&history).mistake().expect("a fault");
    assert_eq!(
        fault.to_string(),
        "line 5: 3 is there more than once and 0 is lost"
    );
    play(&mut history, "swap");
    assert_eq!(state(&history).items, [2, 1, 0, 3]);
    assert_eq!(state(&history).red_rows(), [0, 2]);
    play(&mut history, "swap 4");
    assert!(state(&history).is_done);

    let printed_after_a_swap = load_user_code(ScriptKind::Trace, "3 2 1\n3 1 2");
    assert_eq!(state(&printed_after_a_swap).items, [1, 2, 3]);
}
