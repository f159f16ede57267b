//! Counts connections, in total and by address, and turns away those past the limit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use axum::http::HeaderMap;
use ipnet::IpNet;
use parking_lot::Mutex;

use super::config::Config;
use super::limits::{Refusal, SOCKETS_PER_PAGE};

/// Two gates in a row. The outer one bounds TCP connections, whatever they go on to send. The
/// inner one bounds WebSockets and is tighter, so that a page can still load and be told why it
/// cannot join.
pub struct Admission {
    sockets: Arc<Quota>,
    pages: Arc<Quota>,
    trusted_proxies: Vec<IpNet>,
}

impl Admission {
    pub fn new(config: &Config) -> Self {
        let quota = |factor: usize| Quota {
            max_total: config.max_connections.saturating_mul(factor),
            max_per_address: config.max_per_address.saturating_mul(factor),
            usage: Mutex::default(),
        };
        Self {
            sockets: Arc::new(quota(SOCKETS_PER_PAGE)),
            pages: Arc::new(quota(1)),
            trusted_proxies: config.trusted_proxy.clone(),
        }
    }

    /// Admits a TCP connection. A trusted proxy speaks for many, so it has no limit of its own.
    pub fn admit_socket(&self, peer: IpAddr) -> Result<Connection, Refusal> {
        let permit = self.sockets.take((!self.trusts(peer)).then_some(peer))?;
        Ok(Connection {
            peer,
            _permit: Arc::new(permit),
        })
    }

    /// Admits a WebSocket that `peer` asked for with these headers.
    pub fn admit_page(&self, peer: IpAddr, headers: &HeaderMap) -> Result<Permit, Refusal> {
        self.pages.take(Some(self.client_address(peer, headers)))
    }

    /// How many WebSockets are admitted now.
    pub fn pages(&self) -> usize {
        self.pages.usage.lock().total
    }

    /// Follows `X-Forwarded-For` backwards while each hop is trusted. The rest could be made up.
    fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = headers
            .get_all("x-forwarded-for")
            .iter()
            .flat_map(|line| line.as_bytes().split(|&byte| byte == b','))
            .map(|hop| str::from_utf8(hop).ok()?.trim().parse::<IpAddr>().ok());
        let mut client = peer;
        while self.trusts(client)
            && let Some(Some(hop)) = hops.next_back()
        {
            client = hop.to_canonical();
        }
        client
    }

    fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies
            .iter()
            .any(|network| network.contains(&address))
    }
}

/// The TCP connection that a request came on. It counts against the limits while a clone lives.
#[derive(Clone)]
pub struct Connection {
    pub peer: IpAddr,
    _permit: Arc<Permit>,
}

struct Quota {
    max_total: usize,
    max_per_address: usize,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

impl Quota {
    fn take(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Permit, Refusal> {
        let address = address.map(subscriber);
        let mut usage = self.usage.lock();
        if usage.total >= self.max_total {
            return Err(Refusal::ServerFull);
        }
        if let Some(address) = address {
            let held = usage.by_address.get(&address).copied().unwrap_or(0);
            if held >= self.max_per_address {
                return Err(Refusal::AddressFull);
            }
            usage.by_address.insert(address, held + 1);
        }
        usage.total += 1;
        Ok(Permit {
            quota: self.clone(),
            address,
        })
    }
}

/// An IPv6 subscriber is given a whole /64 to pick addresses from, so it counts as one address.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
    }
}

/// A connection's place, given back when this is dropped.
pub struct Permit {
    quota: Arc<Quota>,
    address: Option<IpAddr>,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = self.quota.usage.lock();
        usage.total -= 1;
        if let Some(address) = self.address
            && let Entry::Occupied(mut held) = usage.by_address.entry(address)
        {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}
