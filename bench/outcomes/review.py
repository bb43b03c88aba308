"""A fair-lending review of the invented market, by pandas, SciPy and statsmodels, under the names of review.ts."""

import numpy as np
import pandas as pd

LENDER = "INVENTEDLENDER000000"
RATE, FEES, POINTS = "interest_rate", "origination_charges", "discount_points"
BLACK = "Black or African American"


def review(path):
    import statsmodels.formula.api as smf
    from scipy import stats
    from statsmodels.stats.multitest import multipletests

    market = pd.read_csv(path, keep_default_na=False, na_values=["NA"])
    market["black"] = (market.derived_race == BLACK).astype(int)
    market["approved"] = (market.action_taken == 1).astype(int)
    market[POINTS] = pd.to_numeric(market[POINTS].replace("", "0"))
    decided = market[market.action_taken.isin([1, 3])]
    own = decided[decided.lei == LENDER]

    def corrected(p_values, families):
        return np.minimum(1, families * multipletests(p_values, method="holm")[1])

    def fisher(rows, side, outcome):
        return stats.fisher_exact(pd.crosstab(rows[side], rows[outcome])).pvalue

    def logit(rows, outcome):
        fit = smf.logit(f"{outcome} ~ black + income", rows).fit(disp=0)
        effect = fit.get_margeff(dummy=True).margeff[0]
        return dict(oddsRatio=np.exp(fit.params.black), marginalEffect=effect, pValue=fit.pvalues.black)

    def rates(rows, outcome):
        black, white = (rows[rows.black == side][outcome].mean() for side in (1, 0))
        return dict(
            rate=black,
            impactRatio=black / white,
            denialRatio=(1 - black) / (1 - white),
            pValue=fisher(rows, "black", outcome),
        )

    def segments():
        parts = dict(list(own[own.income > 60].groupby("branch")))
        found = {name: dict(raw=rates(rows, "approved"), adjusted=logit(rows, "approved")) for name, rows in parts.items()}
        tests = [(name, test["pValue"]) for name, part in found.items() for test in part.values()]
        least = min(corrected([p for _, p in tests], 3))
        return {**found, "first": dict(correctedPValue=least)}

    def pricing():
        loans = own[own.approved == 1]
        found = {}
        for price, controls in {RATE: f"income + {POINTS}", FEES: "income", POINTS: "income"}.items():
            black, white = (loans[loans.black == side][price] for side in (1, 0))
            fit = smf.ols(f"{price} ~ black + {controls}", loans).fit()
            excess = smf.ols(f"{price} ~ {controls}", loans).fit().resid.nlargest(25)
            found[price] = dict(
                raw=dict(gap=black.mean() - white.mean(), pValue=stats.ttest_ind(black, white, equal_var=False).pvalue),
                adjusted=dict(gap=fit.params.black, pValue=fit.pvalues.black),
                excess=dict(zip(loans.loan_number[excess.index], excess)),
            )
        return found

    def steering():
        rows = market[(market.lei == LENDER) & (market.action_taken != 6)]
        rows = rows.assign(cheaper=(rows.loan_type != 2).astype(int))
        return dict(raw=rates(rows, "cheaper"), adjusted=logit(rows, "cheaper"))

    def redlining():
        rows = market[market.action_taken != 6]
        metropolis = rows["derived_msa-md"]
        rows = rows.assign(
            area=metropolis.where(metropolis != 99999, rows.county_code).astype(str).str.zfill(5),
            minority=rows.tract_minority_population_percent > 50,
            own=rows.lei == LENDER,
        )
        found = {}
        for area, there in rows.groupby("area"):
            volume = there.lei.value_counts()
            alike = there[there.lei.map(volume).between(volume[LENDER] / 2, volume[LENDER] * 2)]
            for measure, some in dict(applications=alike, originations=alike[alike.action_taken == 1]).items():
                share, peer_share = some[some.own].minority.mean(), some[~some.own].minority.mean()
                found[f"{area} {measure}"] = dict(
                    share=share,
                    peerShare=peer_share,
                    shortfall=some.own.sum() * (peer_share - share),
                    rank=some.groupby("lei").minority.mean().rank(method="min")[LENDER],
                    pValue=fisher(some, "own", "minority"),
                )
        for row, p_value in zip(found.values(), corrected([row["pValue"] for row in found.values()], 2)):
            row["correctedPValue"] = p_value
        return found

    def file_review():
        middles = {"<20%": 15, "30%-<36%": 33, "50%-60%": 55}
        rows = own.assign(debt=own.debt_to_income_ratio.map(lambda text: middles.get(text) or int(text)))
        denied, approved = rows[(rows.black == 1) & (rows.approved == 0)], rows[(rows.black == 0) & (rows.approved == 1)]
        pairs = denied.merge(approved, on="loan_type")
        pairs = pairs[(pairs.income_y <= pairs.income_x) & (pairs.debt_y >= pairs.debt_x)]
        return dict(enumerate(pairs.loan_number_x.value_counts().head(30)))

    def bands():
        shares = pd.cut(market.tract_minority_population_percent, [-1, 30, 70, 101], right=False)
        return dict(enumerate((market.income >= 90).groupby(shares).mean()))

    def flat(found, prefix=""):
        if not isinstance(found, dict):
            return {prefix[:-1]: float(found)}
        return {name: value for key, part in found.items() for name, value in flat(part, f"{prefix}{key}.").items()}

    return {part.__name__: flat(part()) for part in (segments, pricing, steering, redlining, file_review, bands)}
