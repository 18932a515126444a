//! `steplab exp`.

use super::ask;
use crate::cli::arguments;
use crate::cli::terminal::Output;
use crate::labs::exp::analysis::Analysis;
use crate::labs::exp::{Exp, Method};
use crate::sim::Result;
use crate::sim::number::exact;

pub(crate) fn run(mut x: Option<f64>, mut n: Option<usize>, output: &mut Output) -> Result {
    if x.is_none() {
        x = ask(output, "x?", arguments::x)?;
    }
    let Some(x) = x else { return Ok(()) };
    if n.is_none() {
        n = ask(output, "n, the highest power?", arguments::n)?;
    }
    let Some(n) = n else { return Ok(()) };

    let analysis = Analysis::new(Exp {
        x,
        n,
        method: Method::default(),
    });
    let remark = if analysis.sum.is_finite() {
        ""
    } else {
        " (overflow)"
    };
    output.line(format_args!("sum   = {}{remark}", exact(analysis.sum)));
    output.line(format_args!("e^x   = {}", analysis.exp.text(17)));
    output.line(format_args!("error = {}", analysis.total_error.text(6)));
    Ok(())
}
