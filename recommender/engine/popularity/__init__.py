"""Which threads draw a crowd (Samet 2009, section 3).

history    threads in the order of posting, and who came to them when
features   what was known of a thread when it was posted, and some hours later
forecast   the paper's Naive Bayes, and two better forecasts
advice     what has reliably drawn people in one group
"""
