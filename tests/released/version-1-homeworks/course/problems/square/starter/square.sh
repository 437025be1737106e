square() { :; }
