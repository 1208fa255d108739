//! What JavaScript calls, and what it must supply.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Only the worker searches, so this is the worker's own function.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn ask(request: &str) -> String {
    crate::reply(request, post_message)
}
