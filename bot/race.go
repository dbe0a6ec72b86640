package bot

var raceFeature = feature{}
