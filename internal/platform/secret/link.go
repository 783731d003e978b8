package secret

// LinkPage is the page of the site that opens a Link. No nickname can be mistaken for it.
const LinkPage = "/open-link"

// Link is how a path with a secret in it is handed out. Browsers never send what
// follows the "#", so it is in no proxy's log; the page posts it instead.
func Link(path string) string { return LinkPage + "#" + path }
