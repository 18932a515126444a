//! The two plots of the first view, and the one that sets a student's sum among the right ones.

use std::sync::Arc;

use egui::Ui;

use crate::labs::exp::{Exp, Method, Partial};
use crate::views::theme::{GAP, Palette};
use crate::views::widgets::{Axis, Chart, Mark, Series};

const SAMPLES: usize = 160;

/// The partial sums up to n, thinned to a few hundred.
pub(crate) fn thinned(exp: Exp) -> impl Iterator<Item = Partial> {
    exp.method
        .partials(exp.x)
        .take(exp.n + 1)
        .filter(move |it| it.k % (exp.n / 400 + 1) == 0 || it.k == exp.n)
}

/// log10 of the distance from `target`. An exact hit is drawn at the finest distance that f64 can tell.
pub(crate) fn log_error(sum: f64, target: f64) -> f64 {
    let error = (sum - target).abs();
    libm::log10(if error == 0.0 {
        target * f64::EPSILON / 4.0
    } else {
        error
    })
}

/// The same as the whole loop gives, but it stops once later terms can change nothing.
fn final_sum(exp: Exp) -> f64 {
    let mut partials = exp.method.partials(exp.x).take(exp.n + 1);
    let wraps = matches!(exp.method, Method::IntFactorial | Method::LongFactorial);
    let is_final = |it: &Partial| it.k == exp.n || it.sum.is_nan() || (!wraps && it.term == 0.0);
    partials.find(is_final).map_or(f64::NAN, |it| it.sum)
}

/// x and the sum there, across the plot. It is kept, since large n makes it the dearest thing in a frame.
fn sums_across(ui: &Ui, exp: Exp) -> Arc<[[f64; 2]]> {
    let id = egui::Id::unique("sums across");
    let kept = ui
        .data(|data| data.get_temp::<(Exp, Arc<[[f64; 2]]>)>(id))
        .filter(|kept| kept.0 == exp);
    kept.map_or_else(
        || {
            let room = 2.0 + exp.x.abs() / 10.0;
            let (from, to) = (exp.x.min(0.0) - room, exp.x.max(0.0) + 2.0);
            let xs = (0..=SAMPLES).map(|index| from + (to - from) * index as f64 / SAMPLES as f64);
            let sums: Arc<[_]> = xs.map(|x| [x, final_sum(Exp { x, ..exp })]).collect();
            ui.data_mut(|data| data.insert_temp(id, (exp, Arc::clone(&sums))));
            sums
        },
        |kept| kept.1,
    )
}

/// A power of ten to count in, so that a plot never meets numbers near the end of f64's range.
fn unit_for(largest: f64) -> (f64, String) {
    let power = libm::log10(largest).floor().min(300.0);
    if power < 6.0 {
        (1.0, "value".into())
    } else {
        (libm::exp10(power), format!("value ÷ 1e{power}"))
    }
}

pub(crate) fn show(ui: &mut Ui, exp: Exp, palette: &Palette) {
    let (sum, target) = (exp.sum(), exp.target());
    let warning = match (sum.is_finite(), target.is_finite()) {
        (true, true) => None,
        (false, true) => Some("Overflow: the sum is too large to hold"),
        (_, false) => Some("Overflow: eˣ is too large to hold"),
    };
    let height = (ui.available_height() - 2.0 * GAP) / 2.0;

    let sums = sums_across(ui, exp);
    let top = target.clamp(1.0, 1e300) * 4.0;
    let visible_sum = if sum.is_finite() {
        (1.3 * sum).clamp(-1e301, 1e301)
    } else {
        0.0
    };
    let (unit, label) = unit_for(top.max(visible_sum.abs()));
    let series = vec![
        Series::new(
            "eˣ",
            palette.amber,
            Mark::Dashed,
            sums.iter().map(|&[x, _]| [x, libm::exp(x) / unit]),
        ),
        Series::new(
            &format!("sum up to n = {}", exp.n),
            palette.blue,
            Mark::Line,
            sums.iter().map(|&[x, sum]| [x, sum / unit]),
        ),
        Series::new("your x", palette.blue, Mark::Dots, [[exp.x, sum / unit]]),
    ];
    let (x, y) = (
        Axis::new("x", sums.iter().map(|point| point[0])),
        Axis::new(&label, [-top / 8.0, top, visible_sum].map(|y| y / unit)),
    );
    Chart {
        title: "The sum beside eˣ",
        x,
        y,
        series,
        warning,
    }
    .show(ui, height);
    ui.add_space(GAP);

    let errors = thinned(exp).map(|it| [it.k as f64, log_error(it.sum, target)]);
    let series = vec![
        Series::new("error after term k", palette.blue, Mark::Joined, errors),
        Series::new(
            "last digit of eˣ in f64",
            palette.faint,
            Mark::Dotted,
            [0.0, exp.n.max(1) as f64].map(|k| [k, libm::log10(target * f64::EPSILON)]),
        ),
    ];
    // The limit of precision joins the picture only once the error comes near it.
    let y = Axis::new("|sum − eˣ|", Series::ys(&series[..1])).log();
    let is_near = Series::ys(&series[..1]).any(|error| error < libm::log10(target * f64::EPSILON));
    let series = series.into_iter().take(1 + usize::from(is_near)).collect();
    Chart {
        title: "Convergence",
        x: Axis::new("k", [0.0, exp.n.max(1) as f64]).whole(),
        y,
        series,
        warning,
    }
    .show(ui, height);
}

pub(crate) fn evidence(ui: &mut Ui, x: f64, n: usize, printed: f64, palette: &Palette) {
    let exp = Exp {
        x,
        n,
        method: Method::default(),
    };
    let sizes = thinned(exp).map(|it| it.sum.abs()).chain([printed.abs()]);
    let (unit, label) = unit_for(sizes.filter(|size| size.is_finite()).fold(0.0, f64::max));
    let series = vec![
        Series::new(
            "right sum after term k",
            palette.blue,
            Mark::Joined,
            thinned(exp).map(|it| [it.k as f64, it.sum / unit]),
        ),
        Series::new(
            "your sum",
            palette.red,
            Mark::Dashed,
            [0.0, n.max(1) as f64].map(|k| [k, printed / unit]),
        ),
    ];
    let (x, y) = (
        Axis::new("k", Series::xs(&series)).whole(),
        Axis::new(&label, Series::ys(&series)),
    );
    let warning = (!printed.is_finite()).then_some("Your sum overflowed");
    Chart {
        title: "Your sum among the right ones",
        x,
        y,
        series,
        warning,
    }
    .show(ui, ui.available_height());
}
