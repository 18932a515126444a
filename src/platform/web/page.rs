//! The web page around the canvas: its URL, full-screen mode and events.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

use super::file::File;
use super::transfers::files_in;
use crate::sim::{Result, refuse};

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn canvas() -> web_sys::HtmlCanvasElement;
    fn start(wake: JsValue, json: JsValue, leave: JsValue);
    fn fail(reason: JsValue);
    #[wasm_bindgen(js_name = nextEvent)]
    fn next_page_event() -> Option<RawEvent>;
    #[wasm_bindgen(js_name = rememberAutosave)]
    fn remember_autosave(autosave: &str, keeps_link: bool, panel: &str);
    #[wasm_bindgen(js_name = setStatus)]
    fn set_status(message: &str, is_busy: bool, is_presenting: bool, has_slides: bool);
    #[wasm_bindgen(js_name = shareLink)]
    fn share_link_in_page(fragment: &str) -> Promise;
    #[wasm_bindgen(js_name = copyPicture)]
    fn copy_picture_in_page(rgba: Vec<u8>, width: usize) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    type RawEvent;
    #[wasm_bindgen(method, getter)]
    fn link(this: &RawEvent) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn autosave(this: &RawEvent) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn panel(this: &RawEvent) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn files(this: &RawEvent) -> Option<Array>;
}

/// An event from the browser that the app must handle.
pub(crate) enum PageEvent {
    /// The page has been loaded, or its address has changed.
    Address {
        /// The URL fragment, or else the link that is embedded in the page. It may be empty.
        link: String,
        /// The autosave of the work that this tab last showed at this address.
        autosave: Option<File>,
        /// The name of the panel that was open then.
        panel: String,
    },
    Dropped(Vec<File>),
    LeftFullScreen,
}

/// The methods that the page's scripts call on the app between frames.
pub(crate) trait PageApp: eframe::App + 'static {
    /// The result of `window.steplab.json()`.
    fn json(&self) -> String;

    /// Saves because the page may be about to close. Returns true if no work would be lost.
    fn save_now(&mut self) -> bool;
}

/// Runs the app that `create` builds for as long as the page is open.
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

/// Passes the app's three callbacks to the page's scripts.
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

/// The part of the app's state that the page needs to know.
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Page<'a> {
    /// The status message for screen readers, which cannot read a canvas.
    pub message: &'a str,
    pub is_busy: bool,
    pub is_presenting: bool,
    /// If true, F5 starts the slides instead of reloading, as a presentation remote expects.
    pub has_slides: bool,
    /// The autosave to restore after a reload.
    pub autosave: File,
    /// Whether the workbench was opened from the link in the URL, which then stays in the URL.
    pub keeps_link: bool,
    /// The name of the panel to open after a reload.
    pub panel: &'a str,
}

impl Page<'_> {
    pub(crate) fn next_page_event() -> Option<PageEvent> {
        let event = next_page_event()?;
        Some(match (event.link(), event.files()) {
            (Some(link), _) => {
                let autosave = event.autosave().map(File::new).filter(File::exists);
                let panel = event.panel().unwrap_or_default();
                PageEvent::Address {
                    link,
                    autosave,
                    panel,
                }
            }
            (None, Some(files)) => PageEvent::Dropped(files_in(&files)),
            (None, None) => PageEvent::LeftFullScreen,
        })
    }

    /// Call after every frame.
    pub(crate) fn update(&self) {
        // A job may be about to replace the workbench.
        if !self.is_busy {
            remember_autosave(&self.autosave.to_string(), self.keeps_link, self.panel);
        }
        set_status(
            self.message,
            self.is_busy,
            self.is_presenting,
            self.has_slides,
        );
    }
}

/// Puts a link in the address bar and on the clipboard, and returns a status message. `fragment` is
/// the part after the `#`. A page knows its own address.
pub(crate) async fn share_link(_ctx: &egui::Context, _page: &str, fragment: &str) -> String {
    let message = share_link_in_page(fragment).await.ok();
    message
        .and_then(|text| text.as_string())
        .unwrap_or_default()
}

/// egui's own way does not say whether the browser has agreed.
pub(crate) async fn copy_picture(_ctx: &egui::Context, image: egui::ColorImage) -> Result {
    if copy_picture_in_page(image.as_raw().to_vec(), image.width())
        .await
        .is_err()
    {
        refuse!("the browser did not let this page use the clipboard: export a PNG instead");
    }
    Ok(())
}
