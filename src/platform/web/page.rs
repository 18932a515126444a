//! The page round the canvas: its address, its screen, and what happens to it.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

use super::file::File;
use super::transfers::files_in;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn canvas() -> web_sys::HtmlCanvasElement;
    fn start(wake: JsValue, json: JsValue, leave: JsValue);
    fn fail(reason: JsValue);
    #[wasm_bindgen(js_name = nextArrival)]
    fn next_arrival() -> Option<RawArrival>;
    #[wasm_bindgen(js_name = noteWork)]
    fn note_work(autosave: &str, keeps_link: bool);
    #[wasm_bindgen(js_name = noteStatus)]
    fn note_status(message: &str, is_busy: bool, is_presenting: bool, has_slides: bool);
    #[wasm_bindgen(js_name = shareLink)]
    fn share_link_in_page(fragment: &str) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    type RawArrival;
    #[wasm_bindgen(method, getter)]
    fn link(this: &RawArrival) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn autosave(this: &RawArrival) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn files(this: &RawArrival) -> Option<Array>;
}

/// Something that the browser has brought.
pub(crate) enum Arrival {
    /// The page has been loaded, or its address has changed.
    Address {
        /// What follows the `#`, or else the link that was saved in the page. It may be empty.
        link: String,
        /// Where the work is that this tab last showed at this address.
        autosave: Option<File>,
    },
    Dropped(Vec<File>),
    LeftFullScreen,
}

/// What the page needs of the app, between its frames.
pub(crate) trait PageApp: eframe::App + 'static {
    /// What `window.steplab.json()` gives.
    fn json(&self) -> String;

    /// The page may be about to go. Tells whether no work would be lost.
    fn save_now(&mut self) -> bool;
}

/// Shows the app that `create` makes, for as long as the page lives.
pub(crate) fn open_page<A: PageApp>(create: impl FnOnce(&egui::Context) -> A + 'static) {
    js_sys::futures::spawn_local(async {
        let runner = eframe::WebRunner::new();
        let for_page = runner.clone();
        let creator: eframe::AppCreator<'_> = Box::new(move |context| {
            connect::<A>(&for_page, &context.egui_ctx);
            Ok(Box::new(create(&context.egui_ctx)))
        });
        let options = eframe::WebOptions::default();
        if let Err(reason) = runner.start(canvas(), options, creator).await {
            fail(reason);
        }
    });
}

/// Hands the page's scripts the three things that they may ask of the app.
fn connect<A: PageApp>(runner: &eframe::WebRunner, ctx: &egui::Context) {
    let ctx = ctx.clone();
    let wake = Closure::<dyn Fn()>::new(move || ctx.request_repaint());
    let for_json = runner.clone();
    let json = Closure::<dyn Fn() -> Option<String>>::new(move || {
        for_json.app_mut::<A>().map(|app| app.json())
    });
    let for_leaving = runner.clone();
    let leave = Closure::<dyn Fn() -> bool>::new(move || {
        let app = for_leaving.app_mut::<A>();
        app.is_none_or(|mut app| app.save_now())
    });
    start(
        wake.into_js_value(),
        json.into_js_value(),
        leave.into_js_value(),
    );
}

/// How things stand, as far as the page is concerned.
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Page<'a> {
    /// For a screen reader, which cannot look into a canvas.
    pub message: &'a str,
    pub is_busy: bool,
    pub is_presenting: bool,
    /// Then F5 presents them, as a clicker expects, and does not reload the page.
    pub has_slides: bool,
    /// Where a reload will find the work.
    pub autosave: File,
    /// Whether the workbench came from the address.
    pub keeps_link: bool,
}

impl Page<'_> {
    pub(crate) fn next_arrival() -> Option<Arrival> {
        let arrival = next_arrival()?;
        Some(match (arrival.link(), arrival.files()) {
            (Some(link), _) => {
                let autosave = arrival.autosave().map(File::new).filter(File::exists);
                Arrival::Address { link, autosave }
            }
            (None, Some(files)) => Arrival::Dropped(files_in(&files)),
            (None, None) => Arrival::LeftFullScreen,
        })
    }

    /// Call after every frame.
    pub(crate) fn update(&self) {
        // A job may be about to replace the workbench.
        if !self.is_busy {
            note_work(&self.autosave.to_string(), self.keeps_link);
        }
        note_status(
            self.message,
            self.is_busy,
            self.is_presenting,
            self.has_slides,
        );
    }
}

/// Puts a link in the address bar and on the clipboard, and says what became of it. `fragment` is
/// what follows the `#`.
pub(crate) async fn share_link(_ctx: &egui::Context, fragment: &str) -> String {
    let sentence = share_link_in_page(fragment).await.ok();
    sentence
        .and_then(|text| text.as_string())
        .unwrap_or_default()
}
