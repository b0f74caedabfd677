use toml_edit::{DocumentMut, Item, table, value};

use super::{Preferences, PreferencesError, VERSION, fields, read};

const HEADING: &str = "\
# ticlock's preferences. Edit them here or in the menus, which keep your comments.
# A setting that is left out has its default. docs/playing.md lists the names of the keys.";

pub(super) fn fresh(preferences: &Preferences) -> String {
    let mut preferences = preferences.clone();
    let mut text = format!("{HEADING}\nversion = {VERSION}\n");
    for section in fields::all().chunk_by(|one, next| one.section == next.section) {
        text += &format!("\n[{}]\n", section[0].section);
        for field in section {
            if !field.comment.is_empty() {
                text += &format!("# {}\n", field.comment);
            }
            text += &format!("{} = {}\n", field.key, field.get(&mut preferences));
        }
    }
    text
}

pub(super) fn update(preferences: &Preferences, text: &str) -> Result<String, PreferencesError> {
    let (mut old, document) = read::parse(text)?;
    let (mut new, mut document) = (preferences.clone(), document.into_mut());
    for field in fields::all() {
        let Some(mut wanted) = field.change(&mut old, &mut new) else { continue };
        let item = &mut document.entry(field.section).or_insert_with(table)[field.key];
        if let Item::Value(written) = item {
            *wanted.decor_mut() = written.decor().clone();
        }
        *item = value(wanted);
    }
    Ok(with_line_ends_of(text, &document))
}

pub(super) fn with_line_ends_of(original: &str, document: &DocumentMut) -> String {
    let text = document.to_string().replace("\r\n", "\n");
    if original.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}
