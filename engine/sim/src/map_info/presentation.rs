//! The keys of `UMAPINFO` that change only what is shown and heard, and so hold in every version.

use ticlock_wad_tools::{MapName, Name};

use super::MapInfo;

/// An entry of the New Game menu.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Episode {
    /// The level that it starts at.
    pub map: MapName,
    /// The lump that pictures its name.
    pub picture: String,
    /// Its name, for when there is no such lump.
    pub name: String,
}

impl MapInfo {
    fn values(&self, map: MapName, key: &str) -> impl DoubleEndedIterator<Item = &[String]> {
        let keys = self.entry(map).into_iter().flat_map(|entry| &entry.presentation);
        keys.filter(move |(own, _)| own == key).map(|(_, values)| &values[..])
    }

    /// What a level's entry gives for a key such as `levelname`.
    pub fn text(&self, map: MapName, key: &str) -> Option<&str> {
        self.values(map, key).next_back()?.first().map(String::as_str).filter(|it| !it.is_empty())
    }

    /// The lump that a level's entry gives for a key such as `music`.
    pub fn lump(&self, map: MapName, key: &str) -> Option<Name> {
        self.text(map, key).map(Name::new)
    }

    /// A level's name after its label, as the automap shows it.
    pub fn title(&self, map: MapName) -> Option<String> {
        let name = self.text(map, "levelname")?;
        Some(match self.values(map, "label").next_back() {
            None => format!("{map}: {name}"),
            Some([label, ..]) => format!("{label}: {name}"),
            Some([]) => name.into(),
        })
    }

    /// The episodes that start at `maps`, which are in order: the first level of each `ExMy` number
    /// unless the lumps clear those, and any that they add.
    pub fn episodes(&self, maps: &[MapName]) -> Vec<Episode> {
        let is_cleared = maps.iter().any(|&map| self.values(map, "episode").any(<[_]>::is_empty));
        let mut last_number = None;
        let episode_at = |&map: &MapName| {
            let number =
                if let MapName::Episodic { episode, .. } = map { Some(episode) } else { None };
            let is_first = std::mem::replace(&mut last_number, number) != number;
            let (picture, name) = match self.values(map, "episode").next_back() {
                Some([picture, rest @ ..]) => {
                    (picture.clone(), rest.first().unwrap_or(picture).clone())
                }
                _ => {
                    let number = number.filter(|_| is_first && !is_cleared)?;
                    (format!("M_EPI{number}"), format!("Episode {number}"))
                }
            };
            Some(Episode { map, picture, name })
        };
        maps.iter().filter_map(episode_at).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(text: &str) -> MapInfo {
        let mut info = MapInfo::default();
        info.add("UMAPINFO", text.as_bytes());
        info
    }

    #[test]
    fn a_title_starts_with_its_label_unless_that_is_cleared() {
        let title = |label| {
            info(&format!(r#"map MAP01 {{ levelname = "Hall" {label} }}"#))
                .title(MapName::Numbered(1))
        };
        let titles = ["", r#"label = "A1""#, "label = clear"].map(|it| title(it).unwrap());
        assert_eq!(titles, ["MAP01: Hall", "A1: Hall", "Hall"]);
    }

    #[test]
    fn episodes_are_added_to_dooms_own_or_replace_them() {
        let maps = ["E1M1", "E1M5", "E2M1"].map(|name| name.parse().unwrap());
        let names = |first| {
            let text = format!(r#"map E1M5 {{ {first} episode = "M_NEW", "Saga", "s" }}"#);
            Vec::from_iter(info(&text).episodes(&maps).into_iter().map(|it| it.name))
        };
        assert_eq!(names(""), ["Episode 1", "Saga", "Episode 2"]);
        assert_eq!(names("episode = clear"), ["Saga"]);
    }
}
