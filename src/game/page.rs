//! What the game asks of the page that it runs in. `web/page.js` does the work.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Hides the loading screen.
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();

    /// Covers the game with the message of a panic.
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(message: &str);

    /// Has the browser download a file.
    pub fn download(name: &str, bytes: &[u8]);

    /// Opens the browser's file dialog.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();

    /// Takes the place among the page's files of what was last picked or dropped. Fails if that could not be read.
    #[wasm_bindgen(js_name = takePicked, catch)]
    pub fn take_picked() -> Result<Option<String>, js_sys::Error>;

    /// Takes the text that was last pasted.
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;

    /// Keeps the screen from blanking, or lets it again.
    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake(is_wanted: bool);

    /// Whether the game fills the monitor.
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> bool;
}
