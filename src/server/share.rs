//! `--share`: puts the tunnel's link on the page and on the terminal for as long as it works.

use std::future::pending;
use std::io;

use super::links;
use super::state::Server;
use super::tunnel::Tunnel;

const TERMS: &str = "\
This is a Cloudflare quick tunnel, which is meant for testing. Cloudflare's terms apply, and it
sees relayed traffic. It allows 200 requests in flight, and each open page is one. Each run has a
new address, to which stored scores do not carry over.
";

/// Returns only if the tunnel never comes up. If it dies later, people nearby can play on.
pub async fn publish(slot: &mut Option<Tunnel>, server: &Server) -> io::Error {
    if let Some(tunnel) = slot {
        links::print("Asking cloudflared for a public link…\n\n");
        let link = match tunnel.link(server.config.share_timeout).await {
            Ok(link) => link,
            Err(error) => return error,
        };
        server.site.set_public_url(Some(link.clone()));
        links::print(&format!("{TERMS}\n{}", links::shared(&link)));

        let status = tunnel.ended().await;
        *slot = None;
        server.site.set_public_url(None);
        links::print_error(&format!(
            "cloudflared has stopped ({status}), so {link} no longer works. The other links still \
             do. For a new public link, press Ctrl-C and start again with --share."
        ));
    }
    pending().await
}
