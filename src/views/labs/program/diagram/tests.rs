use std::rc::Rc;
use std::sync::Arc;

use egui::{Rect, vec2};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::Diagram;
use super::detour::crosses;
use super::routing::Router;
use super::scene::{ArrowStyle, Card, CardId, Fold, Mark, Scene, Subject};
use crate::labs::program::examples::Example;
use crate::labs::program::navigation::program_at;
use crate::labs::program::why::{About, Question};
use crate::labs::program::{Program, RecordingTask};
use crate::labs::testing::lab_of;
use crate::platform::{File, Progress, run_now};
use crate::runner::{Recorder, load_program};
use crate::sim::{AtBreakpoint, History, Inspect, Lab, Named, StepBatch, Watchdog};
use crate::trace::{Input, Language, Sources};
use crate::views::labs::program::analysis::RunAnalysis;

struct Run {
    history: History,
    diagram: Diagram,
}

impl Run {
    fn new(batch: &StepBatch) -> Self {
        let mut history = History::new(Program::new(1));
        for steps in &batch.steps {
            let recorded = history.record(steps, AtBreakpoint::Continue, &Watchdog::default());
            recorded.expect("steps");
        }
        let run = RunAnalysis::of(&history, lab_of(&history), None).expect("a run");
        let diagram = Diagram::new(&history, &run);
        Self { history, diagram }
    }

    fn of_example(example: Example) -> Self {
        Self::new(&example.addition().expect("an example"))
    }

    fn recording(sources: Arc<Sources>) -> Self {
        let task = RecordingTask::start(sources, 1, Input::default());
        let recordings = run_now(Recorder::default().record(&task, &Progress::default()));
        Self::new(
            &task
                .addition(recordings.expect("a recording"))
                .expect("steps"),
        )
    }

    fn of_file(name: &str) -> Self {
        let path = format!(
            "{}/tests/data/programs/diagrams/{name}",
            env!("CARGO_MANIFEST_DIR")
        );
        Self::recording(load_program(&[File::new(path)]).expect(name))
    }

    fn of_python(text: &str) -> Self {
        Self::recording(Arc::new(Sources::of_file(Language::Python, "a.py", text)))
    }

    fn scene(&mut self, step: usize) -> Rc<Scene> {
        self.diagram.scene(&self.history, step)
    }

    fn last_scene(&mut self) -> Rc<Scene> {
        self.scene(self.history.last_step())
    }

    /// The steps at which this line is about to run.
    fn steps_at(&self, line: usize) -> Vec<usize> {
        let line_at = |step| Some(program_at(&self.history, step)?.running_call()?.line);
        (1..=self.history.last_step())
            .filter(|&step| line_at(step) == Some(line))
            .collect()
    }

    fn assert_all_steps_are_tidy(&mut self, name: &str) {
        for step in 1..=self.history.last_step() {
            assert_tidy(&self.scene(step), &format!("{name}, step {step}"));
        }
    }
}

fn texts(card: &Card) -> impl Iterator<Item = (&str, Rect)> {
    card.marks.iter().filter_map(|mark| match mark {
        Mark::Text(at, text, size, _) if !text.is_empty() => {
            let size = vec2(size.width_of(text), size.points() - 2.0);
            let corner = card.rect.min + at.to_vec2() - vec2(0.0, size.y / 2.0);
            Some((text.as_str(), Rect::from_min_size(corner, size)))
        }
        _ => None,
    })
}

fn words(card: &Card) -> String {
    texts(card).map(|(text, _)| text).join(" ")
}

/// The objects' cards, from left to right.
fn objects(scene: &Scene) -> Vec<&Card> {
    let cards = scene
        .cards
        .iter()
        .filter(|it| matches!(it.id, CardId::Object(_)));
    cards
        .sorted_by(|a, b| a.rect.left().total_cmp(&b.rect.left()))
        .collect()
}

#[track_caller]
fn assert_tidy(scene: &Scene, at: &str) {
    for [a, b] in scene.cards.iter().array_combinations() {
        assert!(
            !a.rect.intersects(b.rect),
            "{at}: {} overlaps {}",
            words(a),
            words(b)
        );
    }
    for card in &scene.cards {
        let texts: Vec<_> = texts(card).collect();
        for (text, rect) in &texts {
            assert!(
                card.rect.contains_rect(*rect),
                "{at}: {text} leaves its card"
            );
        }
        for [a, b] in texts.iter().array_combinations() {
            assert!(!a.1.intersects(b.1), "{at}: {} overlaps {}", a.0, b.0);
        }
    }
    let mut router = Router::new(scene);
    for arrow in &scene.arrows {
        let points = router.points_of(arrow);
        // An arrow starts inside its own card, and may not come back to it.
        let own = scene
            .cards
            .iter()
            .find(|card| card.rect.contains(points[0]));
        let own = own.expect("a card").rect;
        let outside = points.iter().skip_while(|&&point| own.contains(point));
        for (&from, &to) in outside.tuple_windows() {
            let crossed = scene
                .cards
                .iter()
                .find(|it| crosses(it.rect.shrink(0.5), from, to));
            assert!(
                crossed.is_none(),
                "{at}: an arrow crosses {:?}",
                crossed.map(words)
            );
        }
    }
    let ports = scene.cards.iter().flat_map(|card| &card.ports);
    let references = ports.filter(|it| it.style != ArrowStyle::Invisible).count();
    assert_eq!(scene.arrows.len(), references, "{at}");
}

#[test]
fn in_the_examples_nothing_overlaps_and_no_arrow_crosses_a_card() {
    for &example in Example::ALL {
        Run::of_example(example).assert_all_steps_are_tidy(example.name());
    }
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn in_other_structures_nothing_overlaps_and_no_arrow_crosses_a_card() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/programs/diagrams");
    for entry in std::fs::read_dir(folder).expect("a folder") {
        let name = entry.expect("a file").file_name().display().to_string();
        Run::of_file(&name).assert_all_steps_are_tidy(&name);
    }
}

#[test]
fn a_list_lies_in_a_row_and_its_nodes_stay_put_while_it_is_reversed() {
    let mut run = Run::of_example(Example::Reverse);
    let start = run.steps_at(29)[0];
    let first = run.scene(start);
    let values: Vec<_> = objects(&first).iter().map(|it| words(it)).collect();
    assert_eq!(values[0], "Node value 10 next");
    assert_eq!(values[3], "Node value 40 next null");
    let places = |scene: &Scene| {
        objects(scene)
            .iter()
            .map(|it| (it.id, it.rect))
            .collect::<Vec<_>>()
    };
    assert!(places(&first).iter().map(|it| it.1.top()).all_equal());
    for step in start..=run.history.last_step() {
        assert_eq!(places(&run.scene(step)), places(&first), "step {step}");
    }
}

#[test]
fn a_search_trees_keys_rise_from_left_to_right_below_their_parents() {
    let scene = Run::of_example(Example::Tree).last_scene();
    let nodes = objects(&scene)
        .into_iter()
        .filter(|it| it.description == "Node");
    let nodes: Vec<_> = nodes
        .map(|it| (words(it)[9..11].to_owned(), it.rect.top()))
        .collect();
    let levels: Vec<_> = nodes
        .iter()
        .map(|it| it.1)
        .sorted_by(f32::total_cmp)
        .dedup()
        .collect();
    let depth_of = |top| levels.iter().position(|&it| it == top).expect("a level");
    let found = nodes
        .iter()
        .map(|(key, top)| format!("{key}:{}", depth_of(*top)))
        .join(" ");
    assert_eq!(found, "20:2 30:1 35:3 40:2 50:0 70:1 80:2");
}

#[test]
fn an_aliased_row_is_drawn_once_and_separate_rows_as_a_grid() {
    let scene = Run::of_example(Example::Rows).last_scene();
    let cards: Vec<_> = objects(&scene)
        .iter()
        .map(|it| words(it))
        .sorted()
        .collect();
    let expected = [
        "list 0 1 2",
        "list 0 1 2 0 7 0 0 1 0 0 0 2 0 0 0",
        "list 7 0 0 0 1 2",
    ];
    assert_eq!(cards, expected);
    assert_eq!(scene.arrows.len(), 5);
}

#[test]
fn a_branching_recursion_grows_a_tree_whose_calls_stay_put() {
    let mut run = Run::of_example(Example::Fibonacci);
    let calls = |scene: &Scene| {
        let cards = scene
            .cards
            .iter()
            .filter(|it| matches!(it.id, CardId::TreeCall(_)));
        cards.map(|it| (it.rect, words(it))).collect::<Vec<_>>()
    };
    let whole = calls(&run.scene(run.history.last_step() - 1));
    assert_eq!(whole.len(), 15);
    assert_eq!(whole.last().map(|it| it.1.as_str()), Some("fib(5) → 5"));
    let early = calls(&run.scene(run.steps_at(6)[0]));
    assert_eq!(
        early.iter().map(|it| &it.1).join(" "),
        "fib(1) fib(2) fib(3) fib(4) fib(5)"
    );
    assert!(
        early
            .iter()
            .all(|call| whole.iter().any(|it| it.0 == call.0))
    );
}

fn unreachable(scene: &Scene) -> Vec<String> {
    let cards = scene.cards.iter().filter(|it| it.is_unreachable());
    cards.map(words).collect()
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn in_c_a_leak_stays_in_view_and_what_was_freed_does_not() {
    let scene = Run::of_file("leak.c").last_scene();
    assert_eq!(unreachable(&scene), ["unreachable value 3 next"]);
    assert_eq!(objects(&scene).len(), 3);
    assert!(words(&scene.cards[0]).contains("second dangling counts dangling"));
    for name in ["pointers.c", "shapes.cpp"] {
        let mut run = Run::of_file(name);
        for step in 1..=run.history.last_step() {
            assert_eq!(
                unreachable(&run.scene(step)),
                [""; 0],
                "{name}, step {step}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn garbage_shows_for_a_few_steps_but_an_object_in_mid_expression_is_none() {
    let mut run = Run::of_file("friends.py");
    for step in 1..=run.history.last_step() {
        assert_eq!(unreachable(&run.scene(step)), [""; 0], "step {step}");
    }
    let mut run = Run::of_python(&format!("a = [1]\na = None\n{}", "pass\n".repeat(8)));
    assert_eq!(unreachable(&run.scene(3)), ["unreachable 1 0"]);
    assert_eq!(words(&run.scene(3).cards[0]), "Top level line 3 a None");
    assert_eq!(run.last_scene().cards.len(), 1);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn large_structures_fold_around_what_the_variables_refer_to() {
    let node = "class N:\n    def __init__(self, key):\n        self.key, self.left, self.right, self.next = key, None, None, None\n";
    let list = "head = None\nfor i in range(3000):\n    n = N(i)\n    n.next, head = head, n\nfor i in range(1500):\n    n = n.next\n";
    let tree = "def grow(a, b):\n    if a > b: return None\n    n = N((a + b) // 2)\n    n.left = grow(a, n.key - 1)\n    n.right = grow(n.key + 1, b)\n    return n\nroot = n = grow(0, 2998)\nwhile n.right: n = n.right\nn.key = 1499\n";
    let nested = "a = []\nfor i in range(3000): a = [a, 1499 if i == 2999 else 0]\n";
    for (source, most) in [(list, 12), (tree, 40), (nested, 125)] {
        let mut run = Run::of_python(&format!("{node}{source}"));
        let scene = run.last_scene();
        assert_tidy(&scene, source);
        assert!(scene.cards.len() <= most, "{source}: {}", scene.cards.len());
        assert!(
            objects(&scene).iter().any(|it| words(it).contains("1499")),
            "{source}"
        );
        let mut spots = scene.cards.iter().flat_map(|card| &card.spots);
        assert!(
            spots.any(|it| matches!(it.subject, Subject::Fold(_))),
            "{source}"
        );

        run.diagram.unfolded.insert(Fold::Everything);
        run.diagram.scenes.clear();
        assert!(
            (1_000..1_500).contains(&run.last_scene().cards.len()),
            "{source}"
        );
    }
}

/// Randomly changes some of the numbers in a recording, such as lines, indexes and call depths.
fn scramble(json: &mut Value, rng: &mut Xoshiro256PlusPlus) {
    match json {
        Value::Number(_) if rng.random_ratio(1, 12) => {
            *json = [0, 1, 2, 7, 5_000, i64::MAX][rng.random_range(0..6)].into();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| scramble(item, rng)),
        Value::Object(fields) => fields.values_mut().for_each(|field| scramble(field, rng)),
        _ => {}
    }
}

#[test]
fn a_recording_with_wrong_numbers_in_it_is_still_played_drawn_and_explained() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for example in Example::ALL.repeat(8) {
        let history = Run::of_example(example).history;
        let recording = &*lab_of::<Program>(&history).recordings()[0].recording;
        let mut json = serde_json::to_value(recording).expect("JSON");
        // A recording with wrong counts of changes or of places is refused.
        scramble(&mut json["steps"]["places"], &mut rng);
        for change in json["steps"]["changes"].as_array_mut().expect("changes") {
            if let Some(set) = change.get_mut("set") {
                scramble(&mut set[1], &mut rng);
            } else if change.get("forget").is_none() {
                scramble(change, &mut rng);
            }
        }
        let recording = serde_json::from_value(json).expect("a recording");
        let sources = Arc::clone(lab_of::<Program>(&history).sources().expect("sources"));
        let task = RecordingTask::start(sources, 1, Input::default());
        let mut run = Run::new(&task.addition(vec![recording]).expect("steps"));
        for step in 1..=run.history.last_step() {
            let program = program_at(&run.history, step).expect("a program");
            assert!(program.json().is_object() && !program.summary().is_empty());
            let scene = run.scene(step);
            assert!(scene.size.is_finite());
            let spots = scene.cards.iter().flat_map(|card| &card.spots);
            if let Some(place) = spots.filter_map(|it| it.subject.place()).next_back() {
                let about = About::Value(place.clone());
                let fact = Question { step, about }.fact(&run.history);
                assert!(fact.iter().all(|it| it.caused_at <= step));
                fact.and_then(|it| it.explanation(&run.history, &run.diagram.run.calls));
            }
        }
        assert!(lab_of::<Program>(&run.history).has_ended());
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_row_of_a_grid_is_not_drawn_twice_when_a_variable_refers_to_it() {
    let scene = Run::of_python("row = [1, 2]\nbox = {'grid': [[3, 4], row]}\npass").last_scene();
    assert_eq!(objects(&scene).len(), 2);
    assert_tidy(&scene, "the grid");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn in_a_recursion_each_call_indexes_its_own_list() {
    let source = "def f(a, i):\n    if i: f(a[i:], 0)\n    pass\nf([5, 6, 7], 1)";
    let mut run = Run::of_python(source);
    let scene = run.scene(run.steps_at(3)[0]);
    let lists = objects(&scene);
    let marked = lists.iter().map(|card| {
        let x = texts(card)
            .find(|it| it.0 == "i")
            .expect("a pointer")
            .1
            .center()
            .x;
        texts(card)
            .find(|it| (it.1.center().x - x).abs() < 1.0)
            .expect("an item")
            .0
    });
    assert_eq!(marked.collect::<Vec<_>>(), ["6", "6"]);
}
