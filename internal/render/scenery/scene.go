package scenery

// scenes are in the order of the property cards' numbers.
var scenes = [...]func(*pen){
	well, ranch, mesa,
	beach, cove, lighthouse,
	slope, bandstand, chapel,
	market, bonfire, wheel,
	farm, railway, balloons,
	mill, pitch, grove,
	creek, falls, toucan,
	avenue, bridge, theatre,
}

// Scene is the SVG elements that illustrate the property card with a number. A number
// outside the set has none.
func Scene(number int) string {
	var p pen
	if number >= 1 && number <= len(scenes) {
		scenes[number-1](&p)
	}
	return string(p.svg)
}
