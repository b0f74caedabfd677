//! The small tables that go under some sentences.

use super::{Moment, Story};
use crate::log::Evidence;
use crate::table::Table;

impl Story<'_> {
    /// The values behind a moment's sentence. Most moments have none.
    pub fn details(&self, moment: &Moment) -> Option<Table> {
        let [me, other] = [moment.lane, moment.other].map(|lane| self.log.lanes[lane].as_str());
        match moment.entry.evidence.as_deref()? {
            Evidence::Differences(fields) => {
                let rows =
                    fields.iter().map(|it| [&it.field, &it.ours, &it.theirs].map(String::clone));
                Some(Table::of_words(["Field", me, other], rows))
            }
        }
    }
}
