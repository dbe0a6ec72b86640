package bot

var setupFeature = feature{}
