//! How many days running the daily puzzle has been solved.

#[derive(Clone, Copy, Default)]
pub struct Streak {
    last_day: u32,
    days: u32,
}

impl Streak {
    pub fn read(stored: &str) -> Option<Streak> {
        let (last_day, days) = stored.split_once(' ')?;
        Some(Streak {
            last_day: last_day.parse().ok()?,
            days: days.parse().ok()?,
        })
    }

    pub fn written(self) -> String {
        format!("{} {}", self.last_day, self.days)
    }

    /// It lasts until the end of the next day. A traveller may also find that it is yesterday.
    pub fn days(self, today: u32) -> u32 {
        if self.last_day.abs_diff(today) <= 1 {
            self.days
        } else {
            0
        }
    }

    pub fn has_solved(self, day: u32) -> bool {
        self.days(day) > 0 && day <= self.last_day
    }

    pub fn after_solving(self, day: u32) -> Streak {
        match self.has_solved(day) {
            true => self,
            false => Streak {
                last_day: day,
                days: self.days(day).saturating_add(1),
            },
        }
    }
}
