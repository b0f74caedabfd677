//! Numbers and lists, as a sentence has them.

/// "1 packet", "3 packets".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn times(number: usize) -> String {
    match number {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{number} times"),
    }
}

/// "A, B and C".
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "35.0", or "20.1 to 35.0" if the values differ.
pub fn spread(values: impl Iterator<Item = f64> + Clone, decimals: usize) -> String {
    let ends = [values.clone().reduce(f64::min), values.reduce(f64::max)];
    let [least, most] = ends.map(|end| format!("{:.decimals$}", end.unwrap_or_default()));
    if least == most { least } else { format!("{least} to {most}") }
}
