"""Run jobs once per distinct input, on threads or a cluster, with a result cache."""
