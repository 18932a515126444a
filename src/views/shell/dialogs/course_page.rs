//! Asks for the address of the course's steplab page, which the desktop puts in front of its links.

use egui::Ui;

use crate::sim::{Result, refuse};
use crate::views::widgets::theme::Palette;
use crate::views::widgets::{main_field, primary_button, sentence};

/// Returns the address once it is accepted. It is empty if the user has none.
pub(super) fn show(ui: &mut Ui, typed: &mut String, is_for_link: bool) -> Option<String> {
    ui.heading("Where is your course's steplab page?");
    ui.weak(
        "A link opens your work in that page, as in https://example.edu/cs1/steplab/. steplab \
         remembers the address, and File → Course's page changes it.",
    );
    let was_submitted = main_field(ui, typed, "Address");
    let address = page_address(typed);
    if let Err(error) = &address {
        ui.colored_label(Palette::of_ui(ui).red, sentence(&error.to_string()));
    }
    let address = address.ok().filter(|it| !it.is_empty());
    let row = ui.horizontal(|ui| {
        let verb = if is_for_link { "Copy link" } else { "Keep it" };
        let is_accepted = primary_button(ui, verb, address.is_some()).clicked() || was_submitted;
        let has_none = ui.button("I have no page").clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        address
            .filter(|_| is_accepted)
            .or(has_none.then(String::new))
    });
    row.inner.inspect(|_| ui.close())
}

/// People paste a whole link, or leave out the `https://` that their browser hides.
fn page_address(typed: &str) -> Result<String> {
    let typed = typed.trim().trim_matches(['<', '>', '"']);
    let page = typed.split('#').next().unwrap_or_default();
    let (scheme, rest) = page.split_once("://").unwrap_or(("https", page));
    if page.is_empty() {
        return Ok(String::new());
    }
    let host = rest.split('/').next().unwrap_or_default();
    let is_on_web = matches!(&*scheme.to_lowercase(), "http" | "https");
    if !is_on_web || host.is_empty() || host.contains([' ', '\\']) {
        refuse!("this is not the address of a web page");
    }
    Ok(format!("{scheme}://{}", rest.replace(' ', "%20")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_paste_it() {
        for typed in [
            "example.edu/cs 1/",
            " <https://example.edu/cs%201/#lab=pig> ",
        ] {
            assert_eq!(
                page_address(typed).as_deref(),
                Ok("https://example.edu/cs%201/")
            );
        }
        for typed in [
            "my course",
            "C:\\steplab.html",
            "file:///steplab.html",
            "/var/www",
        ] {
            assert!(page_address(typed).is_err(), "{typed}");
        }
    }
}
