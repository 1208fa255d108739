//! A seed in JSON. Many readers round a number past 2^53, so such a seed is a decimal string.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(&seed: &u64, to: S) -> Result<S::Ok, S::Error> {
    if seed < 1 << f64::MANTISSA_DIGITS { to.serialize_u64(seed) } else { to.collect_str(&seed) }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    match serde_json::Value::deserialize(from)? {
        serde_json::Value::String(digits) => digits.parse().map_err(D::Error::custom),
        number => u64::deserialize(number).map_err(D::Error::custom),
    }
}
