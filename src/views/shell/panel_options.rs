//! What the panels show, in the form that an exported picture records.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::sim::{Named, Result, refuse};
use crate::views::labs::{LabOptions, LabViews};
use crate::views::options::Panel;
use crate::workbench::Workbench;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PanelOptions {
    pub panel: Panel,
    /// The name of one of the current lab's Explain charts. Empty means its first chart.
    pub chart: String,
    /// The extra lines that charts show.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub lines: BTreeSet<String>,
    pub reveal_secrets: bool,
    /// A branch of the current lab.
    pub compared_branch: Option<usize>,
    #[serde(flatten)]
    pub labs: LabOptions,
}

impl PanelOptions {
    /// Opens Explain on a chart that the user named.
    pub(crate) fn show_chart(&mut self, name: &str, workbench: &Workbench) -> Result {
        let known = LabViews::default().get(workbench.lab).chart_names();
        if !known.iter().any(|chart| chart.eq_ignore_ascii_case(name)) {
            refuse!(
                "the lab {} has no chart `{name}`: choose from {}",
                workbench.lab.name(),
                known.join(", ").to_lowercase()
            );
        }
        self.panel = Panel::Explain;
        name.clone_into(&mut self.chart);
        Ok(())
    }
}
