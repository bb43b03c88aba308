/** What a data folder holds that must be kept. */
export const HOME = { database: 'evenhand.db', key: 'signing-key.pem', files: 'files', evidence: 'evidence' };
