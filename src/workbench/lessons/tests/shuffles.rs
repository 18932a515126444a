//! The lessons on shuffles.

use itertools::Itertools;

use super::{Lesson, Moment, moments};
use crate::labs::shuffle::analysis::exact::{Orders, matrix};
use crate::labs::shuffle::{Algorithm, Shuffle, Shuffler};
use crate::sim::Watchdog;

fn orders_of(program: &Shuffler, size: usize) -> Orders {
    Orders::enumerate(program, size, &Watchdog::default()).expect("few paths")
}

impl Moment {
    fn orders(&self) -> Orders {
        let shuffle = self.lab::<Shuffle>();
        orders_of(&shuffle.program, shuffle.size)
    }
}

#[test]
fn naive() {
    let [start, mixed, count, bricks, mut task, pattern, recap] = moments(Lesson::Naive);
    for moment in [&start, &mixed, &recap] {
        moment.says(&[]);
    }
    assert!(mixed.lab::<Shuffle>().is_done && mixed.right_choice().starts_with("No"));

    let orders = count.orders();
    let (n, possible) = (orders.size, orders.possible_orders());
    count.says(&[
        format!("{n} items"),
        format!("{n} rounds draws j in {n} ways"),
    ]);
    assert_eq!(count.right_number(), orders.paths as f64);

    let ways = orders.outcomes.values().map(|outcome| outcome.ways);
    let (fewest, most) = ways.minmax().into_option().expect("an order");
    bricks.says(&[
        format!("{} paths fall on {possible} orders", bricks.orders().paths),
        format!("get {fewest} and some get {most}"),
    ]);

    task.play("algorithm fisher-yates");
    assert!(task.orders().is_fair());
    task.says(&[
        format!("all {possible} orders"),
        format!("{} paths", task.orders().paths),
    ]);
    pattern.says(&[format!("With {} items", pattern.lab::<Shuffle>().size)]);
}

#[test]
fn sattolo() {
    let [start, moved, diagonal, count, task, recap] = moments(Lesson::Sattolo);
    start.says(&[]);
    let shuffle = moved.lab::<Shuffle>();
    assert!(shuffle.is_done && shuffle.items_not_moved() == 0);
    let fair = orders_of(&Shuffler::BuiltIn(Algorithm::FisherYates), 6);
    let moves_all = |order: &&Vec<i64>| order.iter().zip(1..).all(|(&item, start)| item != start);
    let share = fair.outcomes.keys().filter(moves_all).count() as f64 / fair.paths as f64;
    moved.says(&[format!("{:.0}% of", 100.0 * share)]);

    diagonal.says(&[]);
    let chances = matrix(Algorithm::Sattolo, shuffle.size);
    assert!((0..shuffle.size).all(|row| chances[row][row].abs() < 1e-15));

    let orders = count.orders();
    let (n, possible, reached) = (
        orders.size,
        orders.possible_orders(),
        orders.reached() as u64,
    );
    count.says(&[
        format!("{n} items have {possible} orders"),
        format!("{}, {} and {} ways", n - 1, n - 2, n - 3),
    ]);
    assert_eq!(
        (count.right_number(), orders.paths),
        (reached as f64, reached)
    );
    task.says(&[format!("all {possible} orders")]);
    recap.says(&[format!("{} of {possible}", possible - reached)]);
}
