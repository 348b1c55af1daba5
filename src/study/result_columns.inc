// The header of results.csv. The scripts read it from here too.
"scenario,backend,kernel,blocksize,threads,numtrials,seed,hits,probability,megatrials_per_second,"
"spread,samples,warm_megatrials_per_second,first_launch_megatrials_per_second,"
"with_transfers_megatrials_per_second,gigabytes_per_second,occupancy,lane_use,origin"
