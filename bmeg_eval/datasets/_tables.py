"""Real data sets that are one table each."""

import pandas as pd

from bmeg_eval.datasets._files import stored_table


def load_nhanes() -> pd.DataFrame:
    """5,175 US adults: `sex` ("M", "F"), `age`, `height_cm`, `weight_kg`, `hba1c`, `diabetes`.

    `hba1c` is glycated haemoglobin in per cent, missing for some. `diabetes` is the person's own
    answer to whether a doctor has told them so: "Yes", "No", "Borderline" or missing.
    `reported_weight_kg` is the weight that they said, missing for some; `weight_kg` was measured.
    The rows carry no survey weights, so their rates are not those of the US population.

    From the CDC's National Health and Nutrition Examination Survey, 2017-2018.

    >>> load_nhanes()["diabetes"].value_counts().to_dict()
    {'No': 4195, 'Yes': 815, 'Borderline': 161}
    """
    return stored_table("nhanes_adults.csv")


def load_wilms() -> pd.DataFrame:
    """4,028 children with Wilms tumour, each tumour graded by two laboratories.

    `local_histology` and `central_histology` are "favourable" or "unfavourable". Also `stage`
    (1-4), `age_months`, `relapse` (1 or 0) and `days_followed` (to relapse or the last contact).
    `study` is the trial that the child took part in: 3, or the later 4.

    From the National Wilms Tumor Study; Breslow and Chatterjee, Applied Statistics 48, 1999.

    >>> load_wilms()["central_histology"].value_counts().to_dict()
    {'favourable': 3569, 'unfavourable': 459}
    """
    return stored_table("wilms.csv")


def load_ratings() -> pd.DataFrame:
    """73,421 ratings of lecturers at ETH Zurich: `student`, `lecturer`, `rating` (1 to 5, best).

    Both ids are anonymous. This is `InstEval` from the R package lme4 (Bates et al.).

    >>> load_ratings().nunique().to_dict()
    {'student': 2972, 'lecturer': 1128, 'rating': 5}
    """
    return stored_table("lecturer_ratings.csv.gz")


def load_eeg() -> pd.DataFrame:
    """Four EEG channels (`pg3`, `pg5`, `pg7`, `pg9`) of 800 samples, indexed by `time_s`.

    From Matplotlib's sample data. The file states no subject, unit or sampling rate. The 80 Hz
    used here is how Matplotlib's own example draws it, so frequencies in hertz are nominal.

    >>> load_eeg().shape
    (800, 4)
    """
    return stored_table("eeg.csv", "time_s")


def load_speech() -> pd.DataFrame:
    """Five spoken sentences: the `reference` transcript and what PocketSphinx `recognised`.

    From CMU Sphinx's test data, a LibriVox reading of Austen's *Sense and Sensibility*.

    >>> load_speech().loc[1].tolist()
    ['he was not an ill disposed young man', 'he was not an illness those young man']
    """
    return stored_table("speech.csv")
