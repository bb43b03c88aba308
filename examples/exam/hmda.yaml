# A review of one lender, from a public HMDA file of its whole market. As it stands, it runs on invented records.
# For a real one, run "evenhand hmda fetch --year 2024 --lei <lei> --market", and change `file` and both LEIs.
# For a file of your own loans alone, remove Redlining, which needs the peers' records.
title: Fair lending review
file: invented-market.csv

analyses:
  # Who is denied, among applicants who are alike, and which files to read.
  - name: Underwriting
    where: [&ours lei=INVENTEDLENDER000000]
    controls: [income, loan_amount, debt_to_income_ratio, loan_to_value_ratio, loan_purpose, lien_status]
    matched: {}

  # Who pays more for a like loan. Points buy a lower rate, so they are held equal.
  - name: Pricing
    where: [*ours, action_taken=1]
    price: [interest_rate, origination_charges]
    controls:
      [income, loan_amount, loan_to_value_ratio, loan_type, loan_purpose, lien_status, discount_points]

  # Who ends up with an FHA loan (type 2), and its insurance premiums, and not a conventional one (type 1).
  - name: Steering
    where: [*ours, 'loan_type=1,2', lien_status=1]
    steering: { column: loan_type, costlier: [2] }
    controls: [income, loan_amount, debt_to_income_ratio, loan_to_value_ratio, loan_purpose]

  # The lender's reach into minority tracts, against its peers'.
  - name: Redlining
    lender: INVENTEDLENDER000000
