package bot

var learnFeature = feature{}
