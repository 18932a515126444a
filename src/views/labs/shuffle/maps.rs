//! Heat maps of the chance that each item ends in each position.

use egui::{Rect, Ui, pos2, vec2};

use super::fairness::{Chances, TrialResult};
use crate::grading::verdict::Verdict;
use crate::labs::shuffle::Algorithm;
use crate::labs::shuffle::analysis::Tally;
use crate::labs::shuffle::analysis::exact::{Matrix, matrix, worst_cell};
use crate::sim::number::{counted, rounded};
use crate::views::widgets::{ColourScale, HeatMap, pending_label, sentence};

const LEGEND_HEIGHT: f32 = 46.0;
/// In a fair shuffle, fewer than one cell in a million is off by more standard errors than this.
const NOISE_LIMIT: f64 = 5.0;
const ROUNDING_ERROR: f64 = 1e-12;

pub(super) struct Map {
    title: String,
    chances: Matrix,
    /// How far sampling noise alone can move a cell from the fair chance. It is 0 for exact
    /// chances.
    noise: f64,
    /// Whether noise explains the whole map. If so, it is hidden, as it could look like a pattern.
    is_only_noise: bool,
}

impl Map {
    pub(super) fn exact(title: String, chances: Matrix) -> Self {
        Self {
            title,
            chances,
            noise: 0.0,
            is_only_noise: false,
        }
    }

    pub(super) fn measured(title: String, tally: &Tally) -> Self {
        Self {
            title,
            chances: tally.matrix(),
            noise: NOISE_LIMIT * tally.standard_error(),
            is_only_noise: !tally.shows_bias(),
        }
    }

    /// A checker runs more tests than a tally does, so only its verdict may call the map unbiased.
    pub(super) fn judged(title: String, tally: &Tally, verdict: Verdict) -> Self {
        if verdict == Verdict::Fault {
            return Self::exact(title, tally.matrix());
        }
        Self {
            is_only_noise: verdict == Verdict::Pass,
            ..Self::measured(title, tally)
        }
    }
}

/// Returns whichever maps are ready: the exact chances first, then the measured ones.
fn known_maps(results: &Chances) -> Vec<Map> {
    let mut maps = Vec::new();
    if let Some(exact) = &results.exact
        && let Some(matrix) = &exact.matrix
    {
        maps.push(Map::exact("Exact chances".to_owned(), matrix.clone()));
    }
    if let Some(TrialResult::SoFar(tally) | TrialResult::Finished(tally)) =
        results.measured.as_deref()
    {
        let title = counted(tally.trials as usize, "trial");
        maps.push(Map::measured(title, tally));
    }
    maps
}

pub(super) fn positions(ui: &mut Ui, results: &Chances) {
    let maps = known_maps(results);
    if maps.is_empty() {
        return show_pending_or_error(ui, results);
    }
    side_by_side(ui, &maps);
}

/// Shows the most accurate available map of this shuffle next to the map of a fair shuffle.
pub(super) fn beside_fair(ui: &mut Ui, results: &Chances, name: String) {
    let Some(mut program_map) = known_maps(results).into_iter().next() else {
        return show_pending_or_error(ui, results);
    };
    program_map.title = name;
    let chances = matrix(Algorithm::FisherYates, program_map.chances.len());
    let fair = Map::exact("Fisher–Yates, which is fair".to_owned(), chances);
    side_by_side(ui, &[program_map, fair]);
}

fn show_pending_or_error(ui: &mut Ui, results: &Chances) {
    match results.measured.as_deref() {
        Some(TrialResult::Failed(error)) => _ = ui.label(sentence(&error.to_string())),
        _ => pending_label(ui),
    }
}

fn cell_text(chance: f64) -> String {
    format!("{}%", rounded(100.0 * chance, 3))
}

/// The maps share one colour scale, which is centred on the fair chance.
pub(super) fn side_by_side(ui: &mut Ui, maps: &[Map]) {
    let Some(first) = maps.first() else { return };
    let fair = 1.0 / first.chances.len() as f64;
    let reach = reach_of_scale(maps, fair);
    let scale = ColourScale::around(fair, reach);

    let room = ui.available_rect_before_wrap();
    let width = room.width() / maps.len() as f32;
    let height = (room.height() - LEGEND_HEIGHT).min(width + 20.0);
    let top = room.top() + (room.height() - LEGEND_HEIGHT - height) / 2.0;
    for (index, map) in maps.iter().enumerate() {
        let is_even = (worst_cell(&map.chances).chance - fair).abs() < ROUNDING_ERROR;
        let shows_values = HeatMap::shows_values(vec2(width, height), map.chances.len());
        let (note, scale) = if map.is_only_noise {
            (
                Some("no bias beyond luck".to_owned()),
                scale.flat_within(map.noise),
            )
        } else {
            (
                (is_even && !shows_values).then(|| format!("{} in every cell", cell_text(fair))),
                scale,
            )
        };
        let heat_map = HeatMap {
            title: &map.title,
            values: &map.chances,
            scale,
            row_label: "start row",
            column_label: "end row",
            cell_text,
            ringed: None,
            note: note.as_deref(),
        };
        let corner = pos2(room.left() + width * index as f32, top);
        heat_map.show(ui, Rect::from_min_size(corner, vec2(width, height)));
    }

    ui.add_space((top + height + 8.0 - room.top()).max(0.0));
    let rarer = if reach > fair {
        "rarer".to_owned()
    } else {
        format!("{} or less", cell_text(fair - reach))
    };
    let likelier = format!("{} or more", cell_text(fair + reach));
    scale.legend(ui, [rarer, format!("{}: fair", cell_text(fair)), likelier]);
}

/// Returns half the range of the colour scale. The range is always wider than the first map's
/// noise.
fn reach_of_scale(maps: &[Map], fair: f64) -> f64 {
    let mut reach = 0.3 * fair;
    for map in maps {
        reach = reach.max((worst_cell(&map.chances).chance - fair).abs());
    }
    reach.min(fair).max(1.6 * maps[0].noise)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labs::shuffle::Shuffler;
    use crate::labs::shuffle::analysis::Trials;
    use crate::platform::{Progress, WorkerTask, run_now};

    /// Runs the same number of trials that a script gets by default.
    fn map_of(algorithm: Algorithm, seed: u64) -> Map {
        let mut trials =
            Trials::new(Shuffler::BuiltIn(algorithm), 20, 10_000, seed).expect("trials");
        while trials.next_batch().is_some() {
            trials = run_now(trials.run(&Progress::default())).expect("a batch");
        }
        Map::measured(String::new(), trials.tally())
    }

    #[test]
    fn a_fair_shuffle_is_drawn_in_one_colour_and_a_biased_one_is_not() {
        for seed in 0..20 {
            let fair = map_of(Algorithm::FisherYates, seed);
            assert!(fair.is_only_noise, "{seed}");
            assert!((worst_cell(&fair.chances).chance - 0.05).abs() < fair.noise);
            assert!(!map_of(Algorithm::Naive, seed).is_only_noise, "{seed}");
        }
    }
}
