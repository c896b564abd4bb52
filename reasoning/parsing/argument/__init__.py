"""From findings to an argument: the attributes meant, the class claimed, what is conceded."""
