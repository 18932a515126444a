//! Writes a lecture as a PDF, with a page for each slide, vector graphics and searchable text.

mod fonts;
mod page;

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref};

use self::fonts::Fonts;
use super::drawing::Drawing;
use super::headless::HeadlessRenderer;
use super::options::Figure;
use crate::platform::Progress;
use crate::sim::number::{counted, first_few};
use crate::sim::{Context, Result};
use crate::workbench::{SlideCommand, Workbench};

/// A handout shows whole slides, with their questions unanswered.
pub(super) fn turn_to_first_page(workbench: &mut Workbench, figure: &mut Figure) -> Result {
    if workbench.lecture.is_empty() {
        return Ok(());
    }
    figure.canvas = false;
    workbench.lecture_command(SlideCommand::ClearAnswers)?;
    workbench.lecture_command(SlideCommand::Show(0))
}

/// Returns the PDF and a phrase about its pages. With no slides, the only page shows the current step.
pub(super) async fn of_slides(
    mut workbench: Workbench,
    figure: &Figure,
    progress: &Progress,
) -> Result<(Vec<u8>, String)> {
    let mut figure = figure.clone();
    turn_to_first_page(&mut workbench, &mut figure)?;
    let count = workbench.lecture.slides().len().max(1);
    let mut renderer = HeadlessRenderer::new(workbench, &figure, progress)?;
    let mut document = Document::new();
    let mut overfull = Vec::new();
    progress.expect(count);
    for index in 0..count {
        if index > 0 {
            renderer
                .workbench
                .lecture_command(SlideCommand::Show(index))?;
        }
        document.add_page(&renderer.draw()?)?;
        if renderer.is_overfull && renderer.workbench.lecture.is_shown() {
            overfull.push((index + 1).to_string());
        }
        progress.advance(1).await?;
    }
    let mut contents = counted(count, "page");
    if !overfull.is_empty() {
        let numbers: Vec<_> = overfull.iter().map(String::as_str).collect();
        contents = format!(
            "{contents}. Some of slide {} does not fit, and is left out",
            first_few(&numbers)
        );
    }
    Ok((document.finish(), contents))
}

/// The resources that all pages share, and refer to by name.
#[derive(Default)]
struct Resources {
    fonts: Fonts,
    opacities: BTreeSet<u8>,
}

fn opacity_name(alpha: u8) -> String {
    format!("A{alpha}")
}

struct Document {
    pdf: Pdf,
    next_id: Ref,
    page_tree: Ref,
    pages: Vec<Ref>,
    resources: Resources,
}

impl Document {
    fn new() -> Self {
        let mut next_id = Ref::new(1);
        let page_tree = next_id.bump();
        let mut pdf = Pdf::new();
        pdf.catalog(next_id.bump()).pages(page_tree);
        Self {
            pdf,
            next_id,
            page_tree,
            pages: Vec::new(),
            resources: Resources::default(),
        }
    }

    fn add_page(&mut self, drawing: &Drawing) -> Result {
        let content = page::content(drawing, &mut self.resources);
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let compressed = encoder
            .write_all(&content)
            .and_then(|()| encoder.finish())
            .at(|| "the PDF")?;
        let (page, stream) = (self.next_id.bump(), self.next_id.bump());
        self.pdf
            .stream(stream, &compressed)
            .filter(Filter::FlateDecode);
        self.pdf
            .page(page)
            .parent(self.page_tree)
            .media_box(Rect::new(0.0, 0.0, drawing.size.x, drawing.size.y))
            .contents(stream);
        self.pages.push(page);
        Ok(())
    }

    fn finish(mut self) -> Vec<u8> {
        let fonts = self.resources.fonts.write(&mut self.pdf, &mut self.next_id);
        let mut opacities = Vec::new();
        for &alpha in &self.resources.opacities {
            let (id, opacity) = (self.next_id.bump(), f32::from(alpha) / 255.0);
            self.pdf
                .ext_graphics(id)
                .non_stroking_alpha(opacity)
                .stroking_alpha(opacity);
            opacities.push((opacity_name(alpha), id));
        }
        {
            let mut tree = self.pdf.pages(self.page_tree);
            tree.count(self.pages.len() as i32).kids(self.pages);
            let mut resources = tree.resources();
            resources.fonts().pairs(named(&fonts));
            resources.ext_g_states().pairs(named(&opacities));
        }
        self.pdf.finish()
    }
}

fn named(objects: &[(String, Ref)]) -> impl Iterator<Item = (Name<'_>, Ref)> {
    objects
        .iter()
        .map(|(name, id)| (Name(name.as_bytes()), *id))
}
