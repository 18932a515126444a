//! Feedback as plain text.

use super::Feedback;
use crate::grading::marks::as_one_line;

impl Feedback<'_> {
    pub(in crate::grading) fn text(&self) -> String {
        let quoted = |remarks: Vec<&str>, indent: usize| -> Vec<String> {
            let lines = remarks.into_iter().flat_map(str::lines);
            lines
                .map(|line| format!("{:indent$}>> {line}", ""))
                .collect()
        };
        let mut lines = vec![self.marks.headline(), self.exercise.title.clone()];
        lines.extend(self.notes().map(str::to_owned));
        lines.extend(quoted(self.remarks_on_whole(), 0));
        for rule in &self.marks.rules {
            let points = rule
                .points_in_words()
                .map(|it| format!(": {it}"))
                .unwrap_or_default();
            let title = (rule.title != rule.id).then(|| format!(" ({})", rule.title));
            let details = self.details(rule);
            lines.push(String::new());
            lines.push(format!(
                "{} {}{}{points}",
                rule.sign(),
                rule.id,
                title.unwrap_or_default()
            ));
            lines.push(format!("    {}", details.explanation));
            lines.extend(details.case.iter().flat_map(|case| case.lines()));
            lines.extend(
                self.marks
                    .cause_in_words(rule)
                    .map(|it| format!("    {it}")),
            );
            lines.extend(quoted(details.remarks, 4));
        }
        lines.extend((!self.replay_lines.is_empty()).then(String::new));
        lines.extend_from_slice(self.replay_lines);
        for file in self.files() {
            lines.extend([String::new(), format!("--- {} ---", file.name)]);
            for (number, text, remarks) in self.lines_of(file) {
                lines.push(format!("{number:4}  {}", text.replace('\t', "    ")));
                lines.extend(quoted(remarks, 6));
            }
        }
        lines
            .iter()
            .map(|line| as_one_line(line.trim_end()) + "\n")
            .collect()
    }
}
