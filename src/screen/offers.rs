//! Which of the controls in the sheets and round the edges are there now, and which choices are in
//! force.

use noughts_core::results::Motion;
use noughts_core::table::MatchRule;

use super::intent::Intent;
use super::model::{Model, Phase};
use super::sheet::Sheet;
use super::table::Table;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offers {
    /// Anything else is always on offer.
    withheld: Vec<Intent>,
    chosen: Vec<Intent>,
}

impl Offers {
    pub(super) fn of(model: &Model, table: &Table) -> Offers {
        let view = model.view();
        let (is_solo, is_inside) = (model.solo().is_some(), !model.is_outside());
        let can_react =
            model.phase() == Phase::Game && !model.hides_reactions && view.people.len() > 1;
        let offered = [
            (Intent::Reset, table.can.reset),
            (Intent::Resign, table.can.resign),
            (Intent::Propose(Motion::Draw), table.can.offer_draw),
            (Intent::Propose(Motion::TakeBack), table.can.take_back),
            (Intent::Open(Sheet::Offer), table.can.resign),
            (
                Intent::Open(Sheet::Claim),
                !view.claimable.is_empty() && view.claiming.is_none(),
            ),
            (
                Intent::SendAgain,
                model.introducing.is_some() && model.draft > 0,
            ),
            (Intent::ToggleNotifications, model.notifies.is_some()),
            (Intent::Leave, is_inside && !is_solo),
            (Intent::EndSolo, is_solo && model.opponent().is_none()),
            (Intent::HostGroup, model.room.made_group.is_none()),
            (Intent::JoinGroup, model.room.made_group.is_some()),
            (Intent::Watch, view.can.watch),
            (Intent::UseAnotherDevice, is_inside && !view.name.is_empty()),
            (Intent::Share, model.invitation.can_share),
            (Intent::Review, table.can_review()),
            (Intent::Open(Sheet::Invitation), is_inside),
            (Intent::Open(Sheet::HouseRules), is_inside && !is_solo),
            (Intent::Open(Sheet::People), is_inside && !is_solo),
            (Intent::Open(Sheet::Name), is_inside),
            (Intent::Open(Sheet::Reactions), can_react),
        ];
        let level = model.solo().and_then(|solo| solo.computer());
        let chosen = [
            (Intent::TurnLimit(view.settings.turn_limit), true),
            (Intent::WinnerStays(true), view.settings.winner_stays),
            (
                Intent::Match(MatchRule::FirstTo(view.settings.first_to)),
                true,
            ),
            (
                Intent::Match(MatchRule::FairOpenings(true)),
                view.settings.fair_openings,
            ),
            (Intent::ToggleNotifications, model.notifies == Some(true)),
            (Intent::Choose(model.kind()), true),
            (Intent::Solo(level), is_solo),
            (Intent::ToggleSound, !model.muted),
        ];
        Offers {
            withheld: those(false, &offered),
            chosen: those(true, &chosen),
        }
    }

    pub fn has(&self, intent: &Intent) -> bool {
        !self.withheld.contains(intent)
    }

    /// Overrules what is `offered`, and adds to what is `chosen`.
    pub(super) fn amend(&mut self, offered: &[(Intent, bool)], chosen: &[(Intent, bool)]) {
        (self.withheld).retain(|intent| offered.iter().all(|it| it.0 != *intent));
        self.withheld.extend(those(false, offered));
        self.chosen.extend(those(true, chosen));
    }

    pub fn is_chosen(&self, intent: &Intent) -> bool {
        self.chosen.contains(intent)
    }
}

fn those(wanted: bool, intents: &[(Intent, bool)]) -> Vec<Intent> {
    let matching = intents.iter().filter(|(_, applies)| *applies == wanted);
    matching.map(|(intent, _)| intent.clone()).collect()
}
