//! What every connection shares.

use super::admission::Admission;
use super::budget::Budget;
use super::config::Config;
use super::doors::Doors;
use super::metrics::Metrics;
use super::rooms::Rooms;
use super::shutdown::Shutdown;
use super::site::Site;

pub struct Server {
    pub config: Config,
    pub admission: Admission,
    pub budget: Budget,
    pub rooms: Rooms,
    pub doors: Doors,
    pub site: Site,
    pub metrics: Metrics,
    pub shutdown: Shutdown,
}
