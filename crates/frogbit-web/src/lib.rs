//! The browser page's side of the library. The page sends an address and an action as JSON, and draws
//! what comes back; it knows no rule.

#![cfg_attr(not(target_arch = "wasm32"), forbid(unsafe_code))]

#[cfg(target_arch = "wasm32")]
mod bindings;
mod leaper;
mod paint;
mod protocol;
mod puzzle;
mod swap;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::protocol::Request;
use crate::puzzle::{Report, answer};

/// The JSON reply to a JSON `request`. A search first gives `report` its progress and better games.
pub fn reply(request: &str, report: fn(&str)) -> String {
    dispatch(request, report)
        .unwrap_or_else(|error| json!({"error": format!("{error:#}")}))
        .to_string()
}

fn dispatch(request: &str, report: Report) -> Result<Value> {
    let request: Request = serde_json::from_str(request)?;
    match request.address.game.as_str() {
        "" | "paint" => answer::<paint::Paint>(request, report),
        "leaper" => answer::<leaper::Leaper>(request, report),
        "swap" => answer::<swap::Line>(request, report),
        other => bail!("there is no game {other:?}; the games are paint, leaper and swap"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(address: Value, action: Value) -> Value {
        let request = json!({"address": address, "action": action}).to_string();
        serde_json::from_str(&reply(&request, |_| {})).unwrap()
    }

    #[test]
    fn following_the_hints_wins_each_game() {
        for mut address in [
            json!({"game": "paint", "size": "5x6", "start": "1,1"}),
            json!({"game": "leaper", "size": "6", "closed": "yes"}),
            json!({"game": "leaper", "size": "3", "holes": "1,1"}),
            json!({"game": "swap", "red": "2", "blue": "3"}),
            json!({"game": "swap", "red": "2", "blue": "2", "backward": "yes", "moves": "1"}),
        ] {
            while ask(address.clone(), json!("show"))["is_won"] == false {
                for cell in ask(address.clone(), json!("advise"))["hint"].as_array().unwrap() {
                    address = ask(address, json!({"tap": cell}))["address"].clone();
                }
            }
            assert!(ask(address, json!("picture"))["svg"].as_str().unwrap().contains("<svg"));
        }
    }

    #[test]
    fn a_bad_address_names_its_cause() {
        for (address, cause) in [
            (json!({"size": "51"}), "limit"),
            (json!({"size": "4", "start": "4,4"}), "4,4"),
            (json!({"size": "4", "moves": "ABDG"}), "move 4"),
            (json!({"moves": "A", "step": "2"}), "step"),
            (json!({"game": "leaper", "moves": "0,0 0,1"}), "jump"),
            (json!({"game": "leaper", "holes": "9,9"}), "9,9"),
            (json!({"game": "swap", "red": "8"}), "red"),
            (json!({"game": "swap", "moves": "0"}), "move 1"),
            (json!({"colour": "red"}), "colour"),
        ] {
            let reply = ask(address, json!("show"));
            assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
        }
    }
}
