//! Feedback as one web page, which loads nothing and runs nothing.

use std::fmt::Write;

use super::Feedback;
use crate::grading::failed_case::{Excerpt, FailedCase};
use crate::grading::marks::RuleMark;
use crate::sim::{Named, escape_controls};
use crate::trace::SourceFile;

const START: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n",
    include_str!("page.css"),
    "</style>\n"
);

/// Every text that goes into the page passes through here.
fn escaped(text: &str) -> String {
    quick_xml::escape::escape(escape_controls(&text.replace('\r', ""))).into_owned()
}

fn element(page: &mut String, tag: &str, class: &str, text: &str) {
    _ = writeln!(page, "<{tag} class=\"{class}\">{}</{tag}>", escaped(text));
}

fn add_remarks(page: &mut String, remarks: &[&str]) {
    for remark in remarks {
        element(page, "blockquote", "remark", remark);
    }
}

fn add_case(page: &mut String, case: &FailedCase) {
    page.push_str("<table>\n");
    for Excerpt { heading, parts } in case.excerpts() {
        let [before, part, after] = parts.map(|it| escaped(&it));
        let text = match (before.is_empty() && after.is_empty(), part.is_empty()) {
            (true, true) => "(nothing)".to_owned(),
            (false, true) => before + after.as_str(),
            (_, false) => format!("{before}<mark>{}</mark>{after}", part.replace('\n', "¶\n")),
        };
        _ = writeln!(
            page,
            "<tr><th>{heading}</th><td class=\"code {}\">{text}</td></tr>",
            heading.to_lowercase()
        );
    }
    page.push_str("</table>\n");
}

impl<'a> Feedback<'a> {
    pub(in crate::grading) fn page(&self) -> String {
        let mut page = START.to_owned();
        let title = format!("{}: {}", self.exercise.title, self.marks.student);
        _ = writeln!(page, "<title>{}</title>", escaped(&title));
        element(&mut page, "h1", "title", &title);
        element(&mut page, "p", "score", &self.marks.score_in_words());
        self.notes()
            .for_each(|it| element(&mut page, "p", "note", it));
        add_remarks(&mut page, &self.remarks_on_whole());
        if !self.marks.rules.is_empty() {
            page.push_str("<h2>Rules</h2>\n");
        }
        self.marks
            .rules
            .iter()
            .for_each(|it| self.add_rule(&mut page, it));
        self.replay_lines
            .iter()
            .for_each(|it| element(&mut page, "p", "note", it));
        self.files().for_each(|it| self.add_file(&mut page, it));
        page + "</html>\n"
    }

    fn add_rule(&self, page: &mut String, rule: &'a RuleMark) {
        let details = self.details(rule);
        _ = writeln!(page, "<section class=\"{}\"><h3>", rule.verdict.name());
        element(page, "span", "sign", rule.sign());
        element(page, "span", "title", &rule.title);
        element(
            page,
            "span",
            "points",
            &rule.points_in_words().unwrap_or_default(),
        );
        page.push_str("</h3>\n");
        element(page, "p", "explanation", &details.explanation);
        details.case.iter().for_each(|case| add_case(page, case));
        if let Some(text) = self.marks.cause_in_words(rule) {
            element(page, "p", "explanation", &text);
        }
        if let Some(edit) = rule.visible_cause().and_then(|it| it.edit.as_ref()) {
            page.push_str("<details><summary>Show the edit</summary><table>\n");
            for (heading, text) in [("Yours", &edit.before), ("Mended", &edit.after)] {
                _ = writeln!(
                    page,
                    "<tr><th>{heading}</th><td class=\"code\">{}</td></tr>",
                    escaped(text)
                );
            }
            page.push_str("</table></details>\n");
        }
        add_remarks(page, &details.remarks);
        page.push_str("</section>\n");
    }

    fn add_file(&self, page: &mut String, file: &'a SourceFile) {
        element(page, "h2", "file", &file.name);
        page.push_str("<table>\n");
        for (number, text, remarks) in self.lines_of(file) {
            _ = writeln!(
                page,
                "<tr><td class=\"code number\">{number}</td><td class=\"code\">{}</td></tr>",
                escaped(text)
            );
            if !remarks.is_empty() {
                page.push_str("<tr><td></td><td>");
                add_remarks(page, &remarks);
                page.push_str("</td></tr>\n");
            }
        }
        page.push_str("</table>\n");
    }
}
