//! A stage's weights, as a JSON object from term to number with the zeros left out.

use dealvet_rules::words::nearest;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use serde_json::{Map, Value};

/// The largest size of a weight.
pub const MAX_WEIGHT: i32 = 10_000;

pub(crate) fn write<S: Serializer>(
    terms: &[&str],
    weights: &[i32],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(terms.iter().zip(weights).filter(|(_, weight)| **weight != 0))
}

pub(crate) fn read<'de, D: Deserializer<'de>, const N: usize>(
    terms: &[&str],
    deserializer: D,
) -> Result<[i32; N], D::Error> {
    let mut weights = [0; N];
    fill(&mut weights, terms, Map::deserialize(deserializer)?).map_err(Error::custom)?;
    Ok(weights)
}

fn fill(weights: &mut [i32], terms: &[&str], given: Map<String, Value>) -> Result<(), String> {
    for (name, value) in given {
        let Some(index) = terms.iter().position(|term| *term == name) else {
            let nearest = nearest(&name, terms.iter().copied());
            return Err(format!("unknown term {name:?} (did you mean {nearest:?}?)"));
        };
        let usable = |weight: &f64| weight.fract() == 0.0 && weight.abs() <= MAX_WEIGHT.into();
        weights[index] = value.as_f64().filter(usable).ok_or_else(|| {
            format!(
                "the weight of {name} is {value}; scale the weights to whole numbers from \
                     -{MAX_WEIGHT} to {MAX_WEIGHT}, so that no score can overflow"
            )
        })? as i32;
    }
    Ok(())
}
