package bot

var artFeature = feature{}
